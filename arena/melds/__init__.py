"""The meld comparator: classify a meld, compare two, list those that a hand may play.

It exists twice. `_fast.c` does the work wherever it could be compiled; the pure-Python twin serves
elsewhere, and is the oracle for the C code's tests. A game calls in once a decision.
"""

try:
    from arena.melds._fast import climbing_beats, climbing_classify, climbing_playable

    COMPILED = True
except ImportError:
    from arena.melds.climbing import climbing_beats, climbing_classify, climbing_playable

    COMPILED = False

__all__ = ["COMPILED", "climbing_beats", "climbing_classify", "climbing_playable"]
