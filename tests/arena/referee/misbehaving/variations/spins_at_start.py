"""timeout: before its first answer"""

from talk import endlessly

while endlessly():
    pass
