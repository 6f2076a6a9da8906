"""Which deals a run plays: new ones, or those of a match whose seed is no longer a secret."""

from dataclasses import dataclass, field
from math import ceil

from arena import seeds
from arena.match import MOST_DEALS
from snowpit.accounts.models import User
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match
from snowpit.matches.repeating import own_seats, why_not_again
from snowpit.matches.selectors import visible_matches


class Gone(Refused):
    code = "gone"


@dataclass(frozen=True)
class Deals:
    deals: int
    games: int
    seed: str = field(default_factory=seeds.new_seed)
    skipped: int = 0
    entrant: int = 0
    """The draft's, which with the seed decides its seats."""
    repeats: Match | None = None


def new_deals(ladder: Ladder, games: int) -> Deals:
    if not 1 <= games <= (most := MOST_DEALS * ladder.players):
        raise Refused(f"A run on {ladder} is 1 to {most} games.")
    return Deals(ceil(games / ladder.players), games)


def same_deals(user: User, ladder: Ladder, pk: int, index: int | None, seat: int | None) -> Deals:
    """One game of a match, or with no `index`, all of an earlier run's."""
    match = visible_matches(user).filter(pk=pk, ladder=ladder).first()
    if match is None:
        raise Gone(f"Match {pk} is not on this ladder, or has been pruned. Play a new deal.")
    if problem := why_not_again(match):
        raise Refused(problem)
    own = [each.entrant for each in own_seats(user, match)]
    if not own:
        raise Refused(f"No bot of yours played in {match}.")
    if index is None:
        if match.purpose != Match.Purpose.PRACTICE:
            raise Refused(f"Choose one game of {match}.")
        return Deals(match.deals, match.most_games, match.seed, match.skipped, own[0], match)
    if not 0 <= index < len(match.results):
        raise Refused(f"{match} has no such game.")
    game = match.results[index]
    asked = [each for at, each in enumerate(game["seating"]) if at == seat and each in own]
    deals = game["deal"] + 1
    skipped = game["rotation"] * deals + game["deal"]
    return Deals(deals, 1, match.seed, skipped, [*asked, *own][0], match)
