"""The shapes of the view and the events. rules.md explains each field."""

from typing import Literal, TypedDict

Phase = Literal["deal", "play", "gift", "write", "over"]


class LastMeld(TypedDict):
    seat: int
    cards: list[str]


class View(TypedDict):
    seat: int
    players: int
    actor: int
    phase: Phase
    hand: list[str]
    hand_sizes: list[int]
    last: LastMeld | None
    trick: list[str]
    passes: int
    taken: list[list[str]]
    gifts: dict[str, int | None]
    history: list[tuple[int, str]]
    hand_scores: list[list[int]]
    columns: list[list[int | None]]
    writing: int | None


class Dealt(TypedDict):
    type: Literal["deal"]
    number: int
    leader: int


class Received(TypedDict):
    type: Literal["hand"]
    only: int
    cards: list[str]


class Played(TypedDict):
    type: Literal["play"]
    seat: int
    cards: list[str]


class Passed(TypedDict):
    type: Literal["pass"]
    seat: int


class TookTrick(TypedDict):
    type: Literal["trick"]
    seat: int
    cards: list[str]


class TookGift(TypedDict):
    type: Literal["gift"]
    seat: int
    pile: str


class Scored(TypedDict):
    type: Literal["score"]
    scores: list[int]
    gifts: dict[str, list[str]]


class ChoseSpace(TypedDict):
    type: Literal["choose"]
    only: int
    space: int


class Wrote(TypedDict):
    type: Literal["write"]
    spaces: list[int]


Event = Dealt | Received | Played | Passed | TookTrick | TookGift | Scored | ChoseSpace | Wrote
