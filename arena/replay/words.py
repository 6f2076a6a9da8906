"""A game's players and its result, as the viewer and the terminal put them."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.games import Game
from arena.games.wording import listed
from arena.replay.format import Replay, Result, opening_length

DRAWN_AT_RANDOM = "(Opening move, drawn at random.)"


class Ending(NamedTuple):
    winners: str
    reasons: str

    def __str__(self) -> str:
        return f"{self.winners} {self.reasons}"


def ending_of(game: Game, result: Result, names: Sequence[str]) -> Ending:
    """Who won a game that is over, and why. The game itself knows nothing of faults."""
    faulted = [names[seat] for seat in sorted({fault.seat for fault in result.faults})]
    if len(faulted) == game.players:
        return Ending("Every player faulted.", "They all share one place, whatever the scores.")
    first = [name for name, rank in zip(names, result.ranks, strict=True) if rank == 1]
    winners = f"{listed(first)} {'wins' if len(first) == 1 else 'share the win'}."
    reasons = game.explain_ranks(names)
    if faulted:
        last = "comes last" if len(faulted) == 1 else "share the last place"
        penalty = f"{listed(faulted)} faulted, and so {last}, however a stand-in played on."
        reasons = f"{penalty} The rest keep their order in the game. {reasons}"
    return Ending(winners, reasons)


def opening_of(replay: Replay) -> str:
    """A sentence about its random opening, or nothing."""
    if not (length := sum("move" in step for step in replay.steps[: opening_length(replay)])):
        return ""
    moves = "move was" if length == 1 else f"{length} moves were"
    return f"The first {moves} drawn at random, as the deal's opening."


def distinct_names(names: Sequence[str]) -> list[str]:
    """Where two players share a name, each gets its seat too."""

    def distinct(seat: int, name: str) -> str:
        if not name.strip():
            return f"Seat {seat}"
        return name if names.count(name) == 1 else f"{name} (seat {seat})"

    return [distinct(seat, name) for seat, name in enumerate(names)]
