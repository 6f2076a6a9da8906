"""Private competitions: a few ladders that only their members see, run by their own organisers.

A ladder names its competition, and `ladders.selectors` turns that into who sees it and who runs it.
"""
