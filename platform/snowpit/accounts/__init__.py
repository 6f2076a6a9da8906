"""People, the owners of bots, and API tokens."""
