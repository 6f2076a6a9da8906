"""timeout: half a line"""

from talk import answer, third_turn, turns

print(answer(third_turn()), end="", flush=True)
list(turns())
