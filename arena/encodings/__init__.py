"""Views as vectors and moves as numbers, for learning agents.

    encoding = Encoding("avalanche", players=3)
    logits = weights @ encoding.observe(turn.view)
    actions = encoding.actions(turn.seat, turn.legal)
    move = actions[max(actions, key=logits.__getitem__)]

Seats are counted on from the agent's own in both, so one policy plays from any seat. Bots may
import this, so a policy is uploaded with the very encoding that it was trained on.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from arena import parts
from arena.encodings import generic
from arena.games import Json, NoSuchGame, find_game
from arena.games.openspiel.shown import Shown

__all__ = ["Encoding"]


class Encoding:
    def __init__(self, game_id: str, players: int, variant: str | None = None) -> None:
        game = find_game(game_id)(players, variant)
        part = parts.module(type(game), "encoding")
        self.moves: Sequence[str] = part.moves(players) if part else game.every_move()
        """Every action, by number, as seat 0 would name it."""
        if not self.moves:
            raise NoSuchGame(
                f"{game.title} has no encoding, and no `every_move`. See docs/own-game.md."
            )
        self.bounds = (0.0, 1.0)
        """Of the numbers in an observation."""
        self._observe: Callable[[Json], list[float]] = part.observe if part else generic.hashed
        if isinstance(game, Shown) and (size := game.tensor_size()):
            self._observe, self.bounds = partial(generic.tensor, size=size), (-inf, inf)
        self._table = game_id, players, variant
        self._players = players
        self._numbers = {move: number for number, move in enumerate(self.moves)}
        self._aimed = getattr(part, "AIMED", ())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._table

    def observe(self, view: Json) -> list[float]:
        """As many numbers in every position. A game's encoding.py lays them out."""
        return self._observe(view)

    def actions(self, seat: int, legal: Sequence[str]) -> dict[int, str]:
        """The legal moves, by action number."""
        return {self._numbers[self._as_from_seat_0(move, seat)]: move for move in legal}

    def _as_from_seat_0(self, move: str, seat: int) -> str:
        if not move.startswith(self._aimed):
            return move
        verb, target, *rest = move.split()
        return " ".join([verb, str((int(target) - seat) % self._players), *rest])
