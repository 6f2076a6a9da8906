"""Starting a visitor's game, and moving in it."""

import secrets
from datetime import timedelta
from functools import partial

from django.utils import timezone

from arena.games import Game
from snowpit.accounts.limits import MINUTE, spend
from snowpit.errors import Refused
from snowpit.play.dealer import Dealer, Progress, dealing
from snowpit.play.models import Sitting

KEPT_FOR = timedelta(days=1)
MOST_SITTINGS = 5000
MASTERS_MOVES_A_MINUTE = 1200
"""About a third of a core, and enough for a class behind one address."""


class MovedOn(Refused):
    status = 409
    code = "moved_on"

    def __init__(self) -> None:
        super().__init__("This game has moved on, perhaps in another tab.")


def sit_down(
    game: type[Game], players: int, variant: str, opponent: str, name: str, visitor: str
) -> Sitting:
    """Start a new game, with the visitor in a seat drawn by lot."""
    seat = secrets.randbelow(players)
    sitting = Sitting(
        game=game.id,
        rules=game.rules,
        variant=variant,
        names=[name if each == seat else opponent for each in range(players)],
        seat=seat,
        opponent=opponent,
    )
    with dealing(sitting):
        Dealer(sitting, charge=partial(_charge, visitor)).play_on()
    sitting.save(force_insert=True)
    _clear_away()
    return sitting


def make_move(sitting: Sitting, turn: int, move: str, visitor: str = "") -> Progress:
    """`turn` is the one that the visitor was looking at. Of two moves for it, one alone counts."""
    if turn != sitting.turn:
        raise MovedOn
    with dealing(sitting):
        dealer = Dealer(sitting, charge=partial(_charge, visitor))
        dealer.move(move)
        progress = dealer.progress()
    unchanged = Sitting.objects.filter(pk=sitting.pk, turn=turn)
    if not unchanged.update(steps=sitting.steps, turn=sitting.turn, played_at=timezone.now()):
        raise MovedOn
    return progress


def _charge(visitor: str) -> None:
    spend(f"masters {visitor}", MASTERS_MOVES_A_MINUTE, MINUTE, "masters' moves for one visitor")


def _clear_away() -> None:
    """Each new game clears out old ones, so the table stays small with no chore to run."""
    stale = timezone.now() - KEPT_FOR
    latest = Sitting.objects.order_by("-played_at").values_list("played_at", flat=True)
    crowded_out = latest[MOST_SITTINGS : MOST_SITTINGS + 1]
    Sitting.objects.filter(played_at__lte=max([stale, *crowded_out])).delete()
