"""Prints arena/tournaments/rounds.txt: python -m benchmarks.balanced_rounds [ENTRANTS ...]

Run it after any change to how balanced rounds are seated. The whole file takes an hour or two.
"""

import sys

from arena.tournaments import MOST_ENTRANTS
from arena.tournaments.schedules import full_design

if __name__ == "__main__":
    print("# How many balanced rounds it takes until every two entrants have met.")
    print("# Entrants, then tables of 3 to 10. `python -m benchmarks.balanced_rounds` prints it.")
    for entrants in map(int, sys.argv[1:] or range(31, MOST_ENTRANTS + 1)):
        print(entrants, *(len(full_design(entrants, players)) for players in range(3, 11)))
