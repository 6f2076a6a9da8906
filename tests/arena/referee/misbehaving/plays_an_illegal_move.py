"""illegal: "resign", is not legal here. The legal moves were "p"""

from talk import play, turns

for turn in turns():
    play(turn, move="resign")
