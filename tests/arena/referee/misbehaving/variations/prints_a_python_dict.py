"""timeout: not as a JSON object"""

from talk import third_turn, turns

print({"id": 3, "move": third_turn()["legal"][0]}, flush=True)
list(turns())
