"""Views as vectors and moves as numbers, for learning agents.

    encoding = Encoding("avalanche", players=3)
    logits = weights @ encoding.observe(turn.view)
    actions = encoding.actions(turn.seat, turn.legal)
    move = actions[max(actions, key=logits.__getitem__)]

Seats are counted on from the agent's own in both, so one policy plays from any seat. Bots may
import this, so a policy is uploaded with the very encoding that it was trained on.
"""

from collections.abc import Sequence

from arena import parts
from arena.games import Json, NoSuchGame, find_game

__all__ = ["Encoding"]


class Encoding:
    def __init__(self, game_id: str, players: int) -> None:
        game = find_game(game_id)(players)
        if (part := parts.module(type(game), "encoding")) is None:
            raise NoSuchGame(f"{game.title} has no encoding. See docs/own-game.md to add one.")
        self._module, self._players = part, players
        self.moves: Sequence[str] = self._module.moves(players)
        """Every action, by number, as seat 0 would name it."""
        self._numbers = {move: number for number, move in enumerate(self.moves)}
        self._aimed = getattr(self._module, "AIMED", ())

    def observe(self, view: Json) -> list[float]:
        """Numbers from 0 to 1, as many in every position. The game's encoding.py lays them out."""
        numbers: list[float] = self._module.observe(view)
        return numbers

    def actions(self, seat: int, legal: Sequence[str]) -> dict[int, str]:
        """The legal moves, by action number."""
        return {self._numbers[self._as_from_seat_0(move, seat)]: move for move in legal}

    def _as_from_seat_0(self, move: str, seat: int) -> str:
        if not move.startswith(self._aimed):
            return move
        verb, target, *rest = move.split()
        return " ".join([verb, str((int(target) - seat) % self._players), *rest])
