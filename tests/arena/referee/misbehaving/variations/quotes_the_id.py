"""timeout: the id "3", when this turn's is 3"""

from talk import play, third_turn, turns

play(third_turn(), id="3")
list(turns())
