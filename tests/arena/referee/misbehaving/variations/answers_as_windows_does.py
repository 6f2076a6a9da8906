"""plays on:"""

import sys

from talk import answer, turns

for turn in turns():
    sys.stdout.buffer.write(f"{answer(turn)}\r\n".encode("utf-8-sig"))
    sys.stdout.flush()
