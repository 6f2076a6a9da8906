"""plays on: too late"""

from talk import play, turns

for turn in turns():
    play(turn, id=turn["id"] - 1, move="too late")
    play(turn)
