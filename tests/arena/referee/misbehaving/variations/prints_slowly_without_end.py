"""output: without end"""

import sys

from talk import endlessly, third_turn

third_turn()
print("again\n" * 200_000, file=sys.stderr)
while endlessly():
    print(sum(range(10_000)))
