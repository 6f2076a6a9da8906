"""Teams. A team is an `Owner` with several members, so it shares its bots and takes one seat."""
