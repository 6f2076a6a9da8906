"""The pages of one's own account, and deleting it, which reaches into every other app."""
