"""Pages for running `ladders`, for `rulings` on results, and for `members`."""
