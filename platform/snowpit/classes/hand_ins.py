"""Uploads a class's work for its students, from the zip that their course site exports."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from pathlib import Path

from django.core.files import File
from django.db import transaction

from arena import hand_ins, intake
from arena.source import Rejected
from snowpit.accounts.models import Owner
from snowpit.bots.cache import scratch_folder
from snowpit.bots.ownership import playing_bots
from snowpit.bots.uploads import intake_limits, submit
from snowpit.classes.matching import ClassList
from snowpit.classes.milestones import check_can_mark_again
from snowpit.classes.models import HandedIn, Milestone
from snowpit.competitions.models import Membership
from snowpit.competitions.selectors import students_of
from snowpit.errors import Refused, TooLarge, Unavailable
from snowpit.ladders.models import Ladder

BOT_NAME = "hand-in"
MOST_HAND_INS = 900
"""A preview has a field for each, and a form may have a thousand."""
SECONDS_AT_A_TIME = 15


@dataclass
class Step:
    hand_in: hand_ins.HandIn
    members: list[Membership] = field(default_factory=list)
    matched_by: str = ""
    problem: str = ""
    outcome: str = ""
    """Empty until it has been dealt with."""

    @property
    def usernames(self) -> str:
        return " ".join(member.username for member in self.members)

    @property
    def is_waiting(self) -> bool:
        return bool(self.members) and not (self.problem or self.outcome)


@dataclass
class Plan:
    site: str
    ladder: Ladder
    milestone: Milestone | None
    steps: list[Step]
    without: list[Membership]
    """The students who have no hand-in."""

    @property
    def waiting(self) -> int:
        return sum(step.is_waiting for step in self.steps)


@contextmanager
def planned(
    content: bytes, ladder: Ladder, milestone: Milestone | None, chosen: Mapping[str, str]
) -> Iterator[Plan]:
    """`chosen` gives a hand-in, by its name, to other accounts than were found, or to none."""
    assert ladder.competition
    if not ladder.is_open:
        raise Refused(f"{ladder} is closed, and takes no uploads. Open it first.")
    students = list(students_of(ladder.competition).exclude(user=None))
    with scratch_folder() as scratch:
        (path := scratch / "The file").write_bytes(content)
        try:
            with hand_ins.opened(path) as export:
                steps = _steps(export.hand_ins, ClassList(students), chosen)
                matched = {member for step in steps for member in step.members}
                without = [member for member in students if member not in matched]
                yield Plan(export.site, ladder, milestone, steps, without)
        except Rejected as reason:
            raise Refused(str(reason)) from None


def upload_all(plan: Plan) -> None:
    """As many as fit in one request. Those that are there already take no time, the next time."""
    deadline = time.monotonic() + SECONDS_AT_A_TIME
    for step in plan.steps:
        if step.is_waiting and time.monotonic() < deadline:
            try:
                step.outcome = _upload(step, plan)
            except Unavailable:
                raise
            except (Refused, Rejected) as reason:
                step.problem = str(reason)


def _steps(
    found: list[hand_ins.HandIn], members: ClassList, chosen: Mapping[str, str]
) -> list[Step]:
    if not found:
        raise Refused("No student's work was found in that zip.")
    if len(found) > MOST_HAND_INS:
        raise TooLarge(f"A zip may hold {MOST_HAND_INS} students' work. Export it in parts.")
    if unknown := chosen.keys() - {each.name for each in found}:
        raise Refused(f"The zip has no hand-in called {min(unknown)!r:.100}.")
    steps = [_step(each, members, chosen.get(each.name)) for each in found]
    counts = Counter(member for step in steps for member in step.members)
    for step in steps:
        if twice := [member for member in step.members if counts[member] > 1]:
            step.problem = f"{twice[0]} is given another hand-in too. Choose one of them."
    return steps


def _step(hand_in: hand_ins.HandIn, members: ClassList, chosen: str | None) -> Step:
    found = [members.find(person) for person in hand_in.people]
    step = Step(hand_in, list(dict.fromkeys(member for member, _ in found if member)))
    step.matched_by = ", ".join(dict.fromkeys(how for _, how in found if how))
    step.problem = hand_in.problem
    if chosen is not None and chosen.split() != step.usernames.split():
        named = {name: members.with_account(name) for name in chosen.split()[:20]}
        step.members, step.matched_by = list(dict.fromkeys(filter(None, named.values()))), "you"
        if absent := [name for name, member in named.items() if member is None]:
            step.problem = f"No student here has the account {absent[0]!r:.60}."
    return step


def _upload(step: Step, plan: Plan) -> str:
    with scratch_folder() as scratch:
        path = hand_ins.unpack(step.hand_in, scratch / "files", intake_limits())
        if path.is_dir():
            with (scratch / "hand-in.zip").open("wb") as packed:
                intake.pack(path, packed)
            path = scratch / "hand-in.zip"
        with path.open("rb") as file:
            fingerprint = sha256(file_digest(file, "sha256").digest() + path.name.encode())
        outcomes = [_give(member, path, fingerprint.hexdigest(), plan) for member in step.members]
    return outcomes[0]


def _give(member: Membership, path: Path, fingerprint: str, plan: Plan) -> str:
    own = member.hand_ins.filter(milestone=plan.milestone, submission__bot__ladder=plan.ladder)
    last, outcome = own.select_related("submission").order_by("pk").last(), "there already"
    if not (last and last.fingerprint == fingerprint):
        if plan.milestone:
            check_can_mark_again(plan.milestone, member)
        with path.open("rb") as file, transaction.atomic():
            upload = submit(_owner_of(member, plan.ladder), plan.ladder, BOT_NAME, File(file))
            last = HandedIn.objects.create(
                member=member, milestone=plan.milestone, submission=upload, fingerprint=fingerprint
            )
            if upload.digest and plan.milestone:
                member.marks.filter(milestone=plan.milestone).delete()
        outcome = "uploaded"
    if not last.submission.digest:
        raise Refused(last.submission.reason)
    return outcome


def _owner_of(member: Membership, ladder: Ladder) -> Owner:
    """Their team, if that is whom they play for there."""
    assert member.user
    playing = playing_bots().filter(ladder=ladder, owner__members=member.user).first()
    return playing.owner if playing else member.user.owner
