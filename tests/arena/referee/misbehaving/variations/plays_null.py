"""illegal: null, is not a string"""

from talk import play, turns

for turn in turns():
    play(turn, move=None)
