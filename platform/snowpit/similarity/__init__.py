"""The closest pairs of programs on a ladder, for its organisers.

Asking for a report that is out of date marks it as wanted. The scheduler's `runner` gathers the
`programs` and what everyone was `given`, and has `arena.similarity` rank them in another process.
"""
