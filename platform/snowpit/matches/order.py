"""The order in which matches and reviews get a worker.

1. What a person is waiting for, if its owner has used little time lately: a practice run of one
   deal, the trial of their newest upload, its first rated match, a longer run, a challenge, then a
   review. The first rated match of a bot that is not known to be quick comes last of these.
   For a run only earlier runs count, or anyone with a bot on a busy ladder would have to wait.
2. The rest. Events together get three times what owners together get. On each side the sponsor that
   has had least goes next, with its own work in order of priority, and then in turn.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Self

from django.db.models import QuerySet

from snowpit.matches import shares
from snowpit.matches.models import Match

LIGHT_USE_SECONDS = 30
"""Enough for the trial of a bot that uses all of the default clock, twice over."""
EVENTS_SHARE = 0.75
"""Of the workers, while owners want the rest. A tournament is sized on it."""


class Priority(IntEnum):
    SHORT_RUN = -1
    TRIAL = 0
    FIRST_RATED = 1
    EARLIER_TRIAL = 5
    LONG_RUN = 8
    CHALLENGE = 10
    REVIEW = 12
    SLOW_FIRST_RATED = 15
    ROUTINE = 20


PRESSING = (
    Priority.TRIAL,
    Priority.FIRST_RATED,
    Priority.CHALLENGE,
    Priority.REVIEW,
    Priority.SLOW_FIRST_RATED,
)
LIGHT_PRACTICE_SECONDS: dict[int, float] = {
    Priority.SHORT_RUN: 2 * LIGHT_USE_SECONDS,
    Priority.LONG_RUN: LIGHT_USE_SECONDS,
}


class Ticket(NamedTuple):
    """As much of a match, or a review, as its place in the order depends on."""

    pk: int
    attempt: int
    priority: int
    sponsor_id: int | None
    event: str
    languages: list[str]

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(*(getattr(match, name) for name in cls._fields))

    @property
    def share(self) -> str:
        return shares.share_key(self.sponsor_id, self.event)


class Rank(NamedTuple):
    """The lowest goes first."""

    urgency: int
    side_must_wait: bool
    used: float
    priority: int

    @property
    def is_urgent(self) -> bool:
        return self.urgency < Priority.ROUTINE


def tickets(matches: QuerySet[Match]) -> list[Ticket]:
    """The one that has waited longest first."""
    return list(map(Ticket._make, matches.order_by("due_at", "pk").values_list(*Ticket._fields)))


def in_order(waiting: Sequence[Ticket]) -> list[tuple[Rank, Ticket]]:
    """Those of equal rank stay in the order given."""
    runs = [ticket for ticket in waiting if ticket.priority in LIGHT_PRACTICE_SECONDS]
    practice = {shares.practice_key(ticket.sponsor_id) for ticket in runs}
    used = shares.used_lately({ticket.share for ticket in waiting} | practice)
    contested = len({bool(ticket.event) for ticket in waiting}) == 2
    events_wait = contested and _events_are_ahead()

    def is_urgent(ticket: Ticket) -> bool:
        if light := LIGHT_PRACTICE_SECONDS.get(ticket.priority):
            return used[shares.practice_key(ticket.sponsor_id)] < light
        return ticket.priority in PRESSING and used[ticket.share] < LIGHT_USE_SECONDS

    def rank(ticket: Ticket) -> Rank:
        seconds = used[ticket.share]
        if is_urgent(ticket):
            return Rank(ticket.priority, False, 0, ticket.priority)
        return Rank(Priority.ROUTINE, bool(ticket.event) == events_wait, seconds, ticket.priority)

    return sorted(((rank(ticket), ticket) for ticket in waiting), key=lambda pair: pair[0])


def _events_are_ahead() -> bool:
    owners, events = shares.used_by_owners_and_events()
    return events > EVENTS_SHARE * (owners + events)
