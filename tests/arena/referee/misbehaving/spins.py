"""timeout: while thinking"""

from talk import endlessly, third_turn

third_turn()
while endlessly():
    pass
