"""The meld comparator: classify a meld, compare it with the trick, list those that a hand may play.

It exists twice. The C files do the work wherever they could be compiled; their pure-Python twins
of the same names serve elsewhere, and are the oracle for the C code's tests. A game calls in once a
decision.
"""

try:
    from arena.melds._fast import (
        climbing_beats,
        climbing_classify,
        climbing_playable,
        shedding_classify,
        shedding_fits,
        shedding_playable,
    )

    COMPILED = True
except ImportError:
    from arena.melds.climbing import climbing_beats, climbing_classify, climbing_playable
    from arena.melds.shedding import shedding_classify, shedding_fits, shedding_playable

    COMPILED = False

__all__ = [
    "COMPILED",
    "climbing_beats",
    "climbing_classify",
    "climbing_playable",
    "shedding_classify",
    "shedding_fits",
    "shedding_playable",
]
