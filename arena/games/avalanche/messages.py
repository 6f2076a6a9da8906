"""The shapes of the view and the events. rules.md explains each field."""

from typing import Literal, TypedDict


class PlayedSet(TypedDict):
    seat: int
    cards: list[str]


class View(TypedDict):
    seat: int
    players: int
    actor: int
    hand: list[str]
    hand_sizes: list[int]
    pile: int
    last: PlayedSet | None
    table: list[str]
    collected: list[list[str]]
    neutral: list[str]
    history: list[tuple[int, str]]


class Dealt(TypedDict):
    type: Literal["deal"]


class Received(TypedDict):
    type: Literal["receive"]
    only: int
    cards: list[str]


class Drew(TypedDict):
    type: Literal["draw"]
    seat: int
    count: int


class Played(TypedDict):
    type: Literal["play"]
    seat: int
    cards: list[str]


class Stopped(TypedDict):
    type: Literal["stop"]
    count: int


class Fell(TypedDict):
    type: Literal["fall"]
    seat: int
    count: int


class WentOut(TypedDict):
    type: Literal["out"]
    seat: int


Event = Dealt | Received | Drew | Played | Stopped | Fell | WentOut
