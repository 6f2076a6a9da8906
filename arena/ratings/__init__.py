"""From results to ratings, and from ratings to the next table. docs/ratings.md has the method.

`elo` moves ratings after each game. `pairs` keeps running totals, from which `fit` settles them.
On a ladder `scale` does, with the house bots held at their measured `gaps`, and `leagues` says
which of them a bot has beaten. `matchmaking` decides who plays next, `lopsided` finds results that
look arranged, and `export` recomputes a ladder's standings from its published results. `repeats`
finds the games that have been played before, which are no new evidence.
"""
