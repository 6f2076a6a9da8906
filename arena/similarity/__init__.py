"""Finds the programs that have most code in common.

`tokens` reads source with no regard to layout, comments or literals' values. `fingerprints` hashes
each run of ten tokens, with a name known only by where it last stood, so that renaming changes no
hash. `ranking` compares the sets of hashes, which reordering hardly changes, less those of code
that everyone was given. Run as a module, this does one such job in a process of its own.
"""

from arena.similarity.ranking import Job, Pair, Passage, Program, Ranking, rank

__all__ = ["Job", "Pair", "Passage", "Program", "Ranking", "rank"]
