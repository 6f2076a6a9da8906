"""timeout: a bare move"""

from talk import third_turn, turns

print(third_turn()["legal"][0], flush=True)
list(turns())
