"""output: 64 MiB"""

import sys

from talk import endlessly

while endlessly():
    print("again\n" * 10_000, file=sys.stderr)
