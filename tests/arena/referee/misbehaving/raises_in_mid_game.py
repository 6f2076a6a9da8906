"""crash: KeyError: 'trumps'"""

from talk import third_turn

print(third_turn()["view"]["trumps"])
