"""plays on: second thoughts"""

from talk import play, turns

for turn in turns():
    play(turn)
    play(turn, move="second thoughts")
