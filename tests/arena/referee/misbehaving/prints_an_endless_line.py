"""output: a line longer than 1 MiB"""

from talk import endlessly

while endlessly():
    print("x" * 1000, end="")
