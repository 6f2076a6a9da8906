"""Calls every function of the C comparator in the folder given, with good arguments and bad."""

import sys
from itertools import product
from random import Random

from arena.melds import climbing, shedding

sys.path.insert(0, sys.argv[1])
import _fast

rng = Random(1)
CLIMBING, SHEDDING = (tuple(range(len(twin.MELDS))) for twin in (climbing, shedding))
HANDS = [b"", b"\xff", bytes(range(13)) * 99, bytes(range(18)) * 99, memoryview(b"\0\1\2")[::2]]
NUMBERS = [-1, 0, 3, 10, 129, 130, 255, 256, len(SHEDDING) - 1, len(SHEDDING), 2**31, 2**80]
ANYTHING = [*HANDS, *NUMBERS, None, "text", (), CLIMBING, SHEDDING]

for name in dir(_fast):
    for count in range(5 if name.startswith(("climbing", "shedding")) else 0):
        for arguments in product(ANYTHING, repeat=count):
            try:
                getattr(_fast, name)(*arguments)
            except (TypeError, ValueError, BufferError):
                if count == 4 and name != "shedding_playable":
                    break

for _ in range(2000):
    hand = bytes(rng.choices(range(13), k=rng.randrange(20)))
    arguments = (hand, rng.choice([None, *CLIMBING]), CLIMBING)
    assert _fast.climbing_playable(*arguments) == climbing.climbing_playable(*arguments)
    hand = bytes(rng.choices(range(18), k=rng.randrange(20)))
    arguments = (hand, rng.randint(3, 10), rng.randrange(256), SHEDDING)
    assert _fast.shedding_playable(*arguments) == shedding.shedding_playable(*arguments)
