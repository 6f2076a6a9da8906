"""How far an upload has come, from the moment it arrives to its first rating."""

from dataclasses import dataclass
from typing import Literal

from snowpit.bots.models import Submission
from snowpit.ratings.models import Rating

State = Literal["done", "under way", "failed", "to come", "not reached"]

_STEPS = ("Upload", "Build", "Trial", "First rating")


@dataclass(frozen=True)
class Step:
    title: str
    state: State


def steps_of(submission: Submission, rating: Rating | None, trial_games: int) -> list[Step]:
    if submission.passed:
        done = 4 if rating and rating.interval else 3
    elif trial_games or submission.stage == Submission.Stage.TRIAL:
        done = 2
    else:
        done = 1 if submission.digest else 0

    now: State = "not reached"
    later: State = "not reached"
    if submission.status in (Submission.Status.PENDING, Submission.Status.ACTIVE):
        now, later = "under way", "to come"
    elif submission.status == Submission.Status.REJECTED:
        now = "failed"
    return [
        Step(title, "done" if number < done else now if number == done else later)
        for number, title in enumerate(_STEPS)
    ]
