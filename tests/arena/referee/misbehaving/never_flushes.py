"""timeout: seems not to have flushed"""

from talk import answer, turns

for turn in turns():
    print(answer(turn))
