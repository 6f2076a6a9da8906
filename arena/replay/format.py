"""Replay format 1: one game, with its chance outcomes, as a JSON document."""

from itertools import takewhile
from typing import Any, Literal

import msgspec

from arena.games import Game, Json, rank_by
from arena.games.openspiel.shown import Shown
from arena.replay.recording import Recording, record

FORMAT = 1

FaultKind = Literal["timeout", "crash", "illegal", "memory", "output"]


class FaultAt(msgspec.Struct):
    seat: int
    kind: FaultKind
    step: int


class Result(msgspec.Struct):
    scores: list[int]
    ranks: list[int]
    faults: list[FaultAt] = []


class Seat(msgspec.Struct):
    name: str
    version: int | str | None = None


class Replay(msgspec.Struct):
    """A document of the right shape. `verify` says whether the game in it could have happened."""

    format: int
    game: str
    variant: str
    rules: int
    players: list[Seat]
    steps: list[Any]
    result: Result
    match: int | str | None = None
    deal: int | None = None
    rotation: int | None = None
    seed: str | None = None
    openspiel: Recording | None = None


class BadReplay(ValueError):
    """The replay is malformed or impossible. `step` is the first wrong step's index, if any."""

    def __init__(self, problem: str, step: int | None = None) -> None:
        super().__init__(problem if step is None else f"Step {step}: {problem}")
        self.step = step


def result_of(game: Game, faults: list[FaultAt]) -> Result:
    """The game's result. Scores stay as played, but seats that faulted share the last place."""
    faulted = {fault.seat for fault in faults}
    last = game.players + 1
    merits = [-(last if seat in faulted else rank) for seat, rank in enumerate(game.ranks())]
    return Result(game.scores(), rank_by(merits), faults)


def is_opening(step: Any) -> bool:
    """Whether it was drawn at random, and asked of no bot."""
    return isinstance(step, dict) and step.get("opening") is True


def opening_length(replay: Replay) -> int:
    return sum(1 for _ in takewhile(is_opening, replay.steps))


def encode_replay(
    game: type[Game],
    variant: str,
    players: list[Json],
    steps: list[Json],
    result: Result,
    **more: Any,
) -> bytes:
    """The document, on one line. Each of `players` has a `name`, and may say more."""
    head = {"format": FORMAT, "game": game.id, "variant": variant, "rules": game.rules}
    document = {**head, **more, "players": players, "steps": steps, "result": result}
    if issubclass(game, Shown):
        document["openspiel"] = record(game(len(players), variant), steps)
    return msgspec.json.encode(document)


def decode_replay(document: bytes) -> Replay:
    """What `encode_replay` wrote. A file that a person has saved needs `read_replay`."""
    try:
        return msgspec.json.decode(document, type=Replay)
    except msgspec.DecodeError as error:
        raise BadReplay(f"It is damaged. {error!s:.200}.") from None
