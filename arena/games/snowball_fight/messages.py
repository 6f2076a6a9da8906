"""The shapes of the view and the events. rules.md explains each field."""

from typing import Literal, TypedDict


class Front(TypedDict):
    hits: int
    walls: int
    forts: int
    damaged: bool
    pile: bool
    singles: int
    doubles: int


class View(TypedDict):
    seat: int
    players: int
    variant: str
    actor: int
    turn: int | None
    hand: list[str]
    hand_sizes: list[int]
    fronts: list[Front]
    out: list[int]
    draw_pile: int
    discards: dict[str, int]
    thrown: list[list[int]]
    moves: int


class Dealt(TypedDict):
    type: Literal["deal"]


class Reshuffled(TypedDict):
    type: Literal["reshuffle"]
    count: int


class Received(TypedDict):
    type: Literal["receive"]
    only: int
    cards: list[str]


class Threw(TypedDict):
    type: Literal["throw"]
    seat: int
    card: str
    target: int
    hits: int
    discarded: list[str]


class Built(TypedDict):
    type: Literal["build"]
    seat: int
    card: str


class Discarded(TypedDict):
    type: Literal["discard"]
    seat: int
    card: str


class WentOut(TypedDict):
    type: Literal["out"]
    seat: int
    hand: list[str]


Event = Dealt | Reshuffled | Received | Threw | Built | Discarded | WentOut
