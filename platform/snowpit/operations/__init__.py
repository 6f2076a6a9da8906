"""What the workers report, the broker that wakes them, and flags for the site's staff."""
