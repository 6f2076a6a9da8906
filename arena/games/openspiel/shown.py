"""What people see of one of OpenSpiel's games, whether it is being played or was recorded."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from arena.games import wording
from arena.games.game import Game, Json, rank_by


class Shown(Game):
    has_secrets: ClassVar[bool] = False

    @abstractmethod
    def returns(self) -> list[float]:
        """OpenSpiel's payoff for each seat, as far as all may know it."""

    @abstractmethod
    def picture(self, seat: int | None) -> str:
        """OpenSpiel's text for what the seat sees, or with no seat, for the whole state."""

    def tensor_size(self) -> int:
        """How many numbers OpenSpiel has for what a seat knows. Some games have none."""
        return 0

    def scores(self) -> list[int]:
        return [round(value) for value in self.returns()]

    def ranks(self) -> list[int]:
        # Rounded, since two equal sums of fractions can differ in their last bit.
        return rank_by([round(value, 9) for value in self.returns()])

    def frame(self, seat: int | None = None) -> Json:
        return {"picture": self.picture(seat)}

    def text(self, names: Sequence[str], seat: int | None = None) -> str:
        return self.picture(seat).strip("\n") or "There is nothing to see yet."

    @staticmethod
    def narrate(event: Any, names: Sequence[str]) -> str:
        match event["type"]:
            case "move":
                return f"{names[event['seat']]} plays {event['name']}."
            case "reveal":
                shown = [seat for seat, name in enumerate(event["names"]) if name is not None]
                return f"The choices are {wording.by_name(names, event['names'], shown)}."
            case "chance" if event["name"].lower().startswith("chance"):
                return f"C{event['name'][1:]}."
            case "chance":
                return f"Chance: {event['name']}."
        return "There is something new to see."

    def explain_ranks(self, names: Sequence[str]) -> str:
        returns = wording.by_name(names, [f"{value + 0:.6g}" for value in self.returns()])
        return f"The places follow OpenSpiel's returns: {returns}."
