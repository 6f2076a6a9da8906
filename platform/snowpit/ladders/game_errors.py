"""For a game that fails outside any match: in a visitor's game, or as a replay is shown."""

import logging

from arena.game_errors import GameError
from snowpit.ladders.models import Ladder
from snowpit.operations.game_errors import report_game_error

log = logging.getLogger(__name__)


def tell_of_game_error(game: str, error: GameError, occasion: str) -> None:
    """In the log, and on each open ladder of that game."""
    log.error("%s: %s", occasion, error)
    for ladder_id in Ladder.objects.filter(game=game, is_open=True).values_list("pk", flat=True):
        report_game_error(ladder_id, error, occasion)
