"""plays on:"""

from talk import answer, turns

for turn in turns():
    for character in answer(turn) + "\n":
        print(character, end="", flush=True)
