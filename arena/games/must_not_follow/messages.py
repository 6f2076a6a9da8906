"""The shapes of the view and the events. rules.md explains each field."""

from typing import Literal, TypedDict

Phase = Literal["deal", "declare", "add", "play", "close", "discard", "over"]


class PlayedMeld(TypedDict):
    seat: int
    meld: str
    cards: list[str]


class View(TypedDict):
    seat: int
    players: int
    actor: int
    phase: Phase
    round: int
    hand: list[str]
    hand_sizes: list[int]
    known: list[list[str]]
    wilds: list[list[str]]
    traders: list[int]
    chosen: str | None
    opener: int | None
    trick: list[PlayedMeld]
    floor: int
    passes: int
    gone: list[str]
    out: list[int]
    history: list[tuple[int, str]]
    scores: list[int]


class Dealt(TypedDict):
    type: Literal["deal"]
    round: int


class Received(TypedDict):
    type: Literal["hand"]
    only: int
    cards: list[str]


class Chose(TypedDict):
    type: Literal["choose"]
    only: int
    move: str


class Declared(TypedDict):
    type: Literal["declare"]
    traders: list[int]


class Added(TypedDict):
    type: Literal["add"]
    seat: int
    cards: list[str]


class Swapped(TypedDict):
    type: Literal["swap"]
    traders: list[int]


class Opened(TypedDict):
    type: Literal["open"]
    seat: int


class Played(TypedDict):
    type: Literal["play"]
    seat: int
    meld: str
    cards: list[str]
    floor: int


class Said(TypedDict):
    type: Literal["pass", "end", "continue"]
    seat: int


class Discarded(TypedDict):
    type: Literal["discard"]
    seat: int
    card: str | None


class ClosedTrick(TypedDict):
    type: Literal["trick"]
    leader: int


class WentOut(TypedDict):
    type: Literal["out"]
    seat: int
    points: int


class Scored(TypedDict):
    type: Literal["score"]
    scores: list[int]


Event = (
    Dealt
    | Received
    | Chose
    | Declared
    | Added
    | Swapped
    | Opened
    | Played
    | Said
    | Discarded
    | ClosedTrick
    | WentOut
    | Scored
)
