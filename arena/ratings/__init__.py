"""From results to ratings, and from ratings to the next table. docs/ratings.md has the method.

`elo` moves ratings after each game. `pairs` keeps running totals, from which `fit` settles them.
`matchmaking` decides who plays next, `lopsided` finds results that look arranged, and `export`
recomputes a ladder's standings from its published results.
"""
