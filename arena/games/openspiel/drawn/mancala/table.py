"""The picture's lines are pits 13 down to 8, the stores of seats 1 and 0, and pits 1 to 6."""

import re
from collections.abc import Sequence

from arena.games.openspiel.shown import Shown
from arena.table import Column, Counters, Player, Row, Table

PITS = (range(1, 7), range(8, 14))
"""By seat, in the order of sowing."""


def describe(game: Shown, seat: int | None, names: Sequence[str]) -> Table:
    lines = game.picture(None).splitlines()[:3]
    top, stores, bottom = ([int(count) for count in re.findall(r"\d+", line)] for line in lines)
    seeds = dict(zip([*PITS[0], *PITS[1]], bottom + top[::-1], strict=True))
    stores.reverse()
    near = seat or 0
    far = 1 - near

    def side(pits: Sequence[int]) -> Row:
        return Row([Counters(seeds[pit], f"Pit {pit}", pick=f"pit {pit}") for pit in pits])

    left, right = (Counters(stores[owner], f"Store {owner}") for owner in (far, near))
    board = Row([left, Column([side(PITS[far][::-1]), side(PITS[near])]), right], board=True)
    # At the end, the seeds that are left on a side count for its owner.
    kept = [sum(seeds[pit] for pit in pits) if game.actor < 0 else 0 for pits in PITS]
    return Table([board], [Player(score=stores[owner] + kept[owner]) for owner in (0, 1)], near)
