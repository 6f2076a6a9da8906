"""Pages for those who follow a tournament, those who enter it, and those who organise it."""
