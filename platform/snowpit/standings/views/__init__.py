"""Pages about `ladders`, and about `bots` and their owners."""
