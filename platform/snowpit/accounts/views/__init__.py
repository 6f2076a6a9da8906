"""Pages for getting in (`entrance`), for one's own account (`own`), and for `staff`."""
