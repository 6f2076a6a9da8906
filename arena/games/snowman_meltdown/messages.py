"""The shapes of the view and the events. rules.md explains each field."""

from typing import Literal, TypedDict

Phase = Literal["deal", "move", "attack", "answer", "field", "over"]
Snowman = tuple[str, int]
"""Its square and its size."""


class View(TypedDict):
    seat: int
    players: int
    actor: int
    phase: Phase
    turn: int
    turns_left: int
    tiles: dict[str, str]
    suits: list[str]
    snowmen: list[list[Snowman]]
    coins: list[int]
    fields: list[str | None]
    clocks: list[int]
    landed: str | None
    held_up: int | None
    out: list[int]


class Dealt(TypedDict):
    type: Literal["deal"]
    tiles: dict[str, str]
    suits: list[str]


class Moved(TypedDict):
    type: Literal["move"]
    seat: int
    square: str
    size: int
    to: str
    paid: int


class Attacked(TypedDict):
    type: Literal["blast", "holdup"]
    seat: int
    target: int
    square: str
    size: int


class Answered(TypedDict):
    type: Literal["pay", "refuse"]
    seat: int
    robber: int


class Melted(TypedDict):
    type: Literal["melt"]
    seat: int
    square: str
    size: int


class ChoseField(TypedDict):
    type: Literal["field"]
    seat: int
    square: str | None


class WentOut(TypedDict):
    type: Literal["out"]
    seat: int


Event = Dealt | Moved | Attacked | Answered | Melted | ChoseField | WentOut
