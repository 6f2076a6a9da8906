"""A game with nothing hidden, which gets its forward model for free."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Self

from arena.games.game import Game, Json


class OpenGame(Game):
    """Every view holds all the steps so far, from which `sample` plays the game again.

    So it must not be used where a card lies face down, or a choice is sealed.
    """

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players, variant)
        self._steps: tuple[str | Json, ...] = ()

    @abstractmethod
    def position(self) -> Json:
        """The table, as JSON that shares no list with the game. Each view has its fields."""

    def apply(self, move: str) -> None:
        seat, logged = self.actor, len(self.log)
        super().apply(move)
        self._steps += (move,)
        if len(self.log) == logged:
            self.log.append({"type": "move", "seat": seat, "move": move})

    def apply_chance(self, record: Json) -> None:
        logged = len(self.log)
        super().apply_chance(record)
        self._steps += (record,)
        if len(self.log) == logged:
            self.log.append({"type": "chance", "record": record})

    def view(self, seat: int) -> Json:
        ours = {"seat": seat, "players": self.players, "variant": self.variant}
        return {**self.position(), **ours, "steps": list(self._steps)}

    @classmethod
    def sample(cls, view: Any, rng: Random) -> Self:
        game = cls(view["players"], view["variant"])
        for step in view["steps"]:
            if isinstance(step, str):
                game.apply(step)
            else:
                game.apply_chance(step)
        return game

    def frame(self, seat: int | None = None) -> Json:
        return self.position()

    @staticmethod
    def narrate(event: Any, names: Sequence[str]) -> str:
        if event["type"] == "move" and event.keys() == {"type", "seat", "move"}:
            return f"{names[event['seat']]} plays {event['move']}."
        return Game.narrate(event, names)
