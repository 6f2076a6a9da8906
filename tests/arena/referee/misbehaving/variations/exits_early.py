"""crash: until the input ends"""

from talk import third_turn

third_turn()
