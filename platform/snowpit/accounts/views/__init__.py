"""Pages for `signing_in` and up, and for `staff`."""
