"""Sheds as many cards as it can in Melding Snow, and plays any other game legally."""

import json
import sys


def choose(legal):
    plays = [move for move in legal if move.startswith("play ")]
    # Going out first wins the biggest gift, so play the longest meld.
    return max(plays, key=lambda move: len(move.split()), default=legal[0])


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        answer = {"id": message["id"], "move": choose(message["legal"])}
        print(json.dumps(answer), flush=True)
