"""plays on: bytes are left out here"""

import sys

from talk import play, turns

for turn in turns():
    for stream in (sys.stdout, sys.stderr):
        print(f"thinking about {turn['legal']}\n" + ("x" * 99 + "\n") * 2000, file=stream)
    play(turn)
