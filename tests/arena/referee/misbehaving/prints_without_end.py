"""output: 64 MiB"""

from talk import endlessly

while endlessly():
    print("again\n" * 10_000)
