"""plays on: not an answer"""

import json
import sys

from talk import play, turns

for turn in turns():
    print(json.dumps({"id": turn["id"], "says": "not an answer"}), "[1]", "{", sep="\n", flush=True)
    sys.stdout.buffer.write(b"\xff\x00\x1b[2J\n")
    play(turn)
