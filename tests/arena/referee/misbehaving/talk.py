"""What the programs in this folder share. Each of the others opens with its verdict.

That is a fault's kind or `plays on`, then a colon, then words that the author must be shown.
"""

import json
import sys
import time

_GIVE_UP = time.monotonic() + 90


def turns():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "turn":
            yield message


def answer(turn, **changes):
    return json.dumps({"id": turn["id"], "move": turn["legal"][0]} | changes)


def play(turn, **changes):
    print(answer(turn, **changes), flush=True)


def third_turn():
    for turn in turns():
        if turn["id"] == 3:
            return turn
        play(turn)
    sys.exit()


def endlessly():
    """Long enough for any limit, but it stops by itself if a test is killed."""
    return time.monotonic() < _GIVE_UP
