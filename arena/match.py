"""A match: deals played in duplicate, so that every entrant holds every hand."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from arena import seeds
from arena.games import Game
from arena.house import HouseBot
from arena.openings import draw_opening
from arena.ratings.repeats import fingerprint
from arena.referee.game import PlayedGame, new_game, play_game
from arena.referee.player import Player

MOST_DEALS = 64


@dataclass(frozen=True)
class MatchGame:
    deal: int
    rotation: int
    seating: list[int]
    """Which entrant sat in each seat."""
    played: PlayedGame

    def fingerprints(self, table: Sequence[int]) -> list[str]:
        """Its own, or none if it cannot be a repeat. `table` has an id for each entrant."""
        digest = self.played.digest
        return [fingerprint(digest, (table[each] for each in self.seating))] if digest else []


def play_match(
    game: type[Game],
    variant: str,
    entrants: Sequence[Player],
    seed: str,
    deals: int,
    done: int = 0,
    substitute: HouseBot | None = None,
) -> Generator[MatchGame, None, None]:
    """Each game as it ends, rotation by rotation. No two entrants may be the same object.

    No game's chance depends on another's, so a match can go on after the games already `done`.
    In a game with no luck a deal is a random opening.
    """
    players = len(entrants)
    for rotation in range(players):
        # Closed after each rotation, so that no bot can remember a deal.
        with ExitStack() as run:
            for entrant in entrants:
                run.callback(entrant.close)
            for deal in range(max(0, done - rotation * deals), deals):
                seating = seeds.seating(seed, deal, rotation, players)
                seated = [entrants[entrant] for entrant in seating]
                start = new_game(game, players, variant)
                opening = draw_opening(game, players, variant, seed, deal)
                played = play_game(start, seated, seed, deal, rotation, substitute, opening)
                yield MatchGame(deal, rotation, seating, played)
