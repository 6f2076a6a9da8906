"""Games, and everything needed to play bots against each other at them.

`games` holds a folder for each game: its rules, a state machine with no I/O, and the optional
`parts` beside them. The `referee` plays one game between players, and `match` a set of duplicate
deals; each game leaves a `replay`. An upload becomes a player through `intake`, `languages` and
`trial`; `house` gives our own bots. `ratings` turns results into standings. Nothing here knows
about Django or Celery.

This file imports nothing, because bots import `arena.games` where the rest is out of reach.
"""
