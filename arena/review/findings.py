"""What a review finds. Sites store these as JSON, so a new field needs a default."""

from collections.abc import Iterable

import msgspec

MARKED = 3


class Move(msgspec.Struct, frozen=True):
    step: int
    seat: int
    played: str
    best: str
    """The master's choice, which may differ from `played` and be no better."""
    loss: float
    """How far its prospects fell. It is 0 unless the move is a mistake."""
    prospects: float
    """Once the move was made."""

    @property
    def prospects_before(self) -> float:
        return self.prospects + self.loss


class Swing(msgspec.Struct, frozen=True):
    """A large change in a seat's prospects since its last move, which no mistake explains."""

    step: int
    seat: int
    luck: float


class Account(msgspec.Struct, frozen=True):
    """How a seat came by its result: 0.5 + luck - mistakes + gifts + faults."""

    result: float
    luck: float
    mistakes: float
    gifts: float
    """Its part of what the others' mistakes cost them."""
    faults: float
    """What the rule that a fault comes last gave it, or took."""


class Review(msgspec.Struct, frozen=True):
    master: int
    """The version that made it."""
    moves: list[Move]
    swings: list[Swing]
    accounts: list[Account]
    """By seat."""


def costliest(moves: Iterable[Move], most: int | None = MARKED) -> list[Move]:
    """The mistakes to mark, worst first."""
    mistakes = (move for move in moves if move.loss)
    return sorted(mistakes, key=lambda move: -move.loss)[:most]


def rounded(share: float) -> float:
    """To the master's own precision. Adding 0.0 turns -0.0 into 0.0."""
    return round(share, 4) + 0.0
