"""A click on a piece, and one on where it goes. A promotion then has a button for each piece."""

from collections.abc import Sequence

import pyspiel

from arena.choices import Choice
from arena.games.openspiel.rules import SpielGame

PROMOTIONS = {"Q": "Queen", "R": "Rook", "B": "Bishop", "N": "Knight"}


def prompt(game: SpielGame) -> str:
    check = "You are in check. " if game.log and game.log[-1]["name"].endswith("+") else ""
    castles = any(name.startswith("O-O") for name in game.labels().values())
    hint = " To castle, choose the king and then the rook." if castles and _is_960(game) else ""
    return f"{check}Choose a piece, and then where it goes.{hint}"


def choice(game: SpielGame, move: str, names: Sequence[str]) -> Choice:
    name, board = game.labels()[move], game.state.board()
    # In Chess960 a castling king may move one square or none, so this names its rook's square.
    squares = pyspiel.chess.action_to_move(int(move), board).to_lan(_is_960(game), board)
    picks = [squares[:2], squares[2:4]]
    if promotion := name.partition("=")[2][:1]:
        return Choice(move, f"{PROMOTIONS[promotion]} ({name})", picks, confirm=True)
    return Choice(move, name, picks)


def _is_960(game: SpielGame) -> bool:
    return bool(game.spiel.get_parameters()["chess960"])
