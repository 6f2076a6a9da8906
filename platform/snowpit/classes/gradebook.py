"""Every student against every milestone."""

from collections.abc import Iterator
from dataclasses import dataclass

from snowpit.classes.models import Milestone
from snowpit.classes.progress import Progress, State, progress
from snowpit.classes.selectors import milestones_of
from snowpit.classes.spreadsheets.writing import Cell, timestamp
from snowpit.competitions.models import Competition, Membership
from snowpit.competitions.selectors import students_of

_PARTS = ("result", "score (%)", "bot", "uploaded", "extended to")


@dataclass(frozen=True)
class Line:
    member: Membership
    results: list[Progress]

    @property
    def passed(self) -> int:
        return sum(result.state == State.PASSED for result in self.results)

    def points(self) -> list[str]:
        """All of a milestone's for a pass, and blank until there is a result."""
        return [
            f"{result.milestone.points * (result.state == State.PASSED):g}" * result.is_marked
            for result in self.results
        ]


@dataclass(frozen=True)
class Gradebook:
    milestones: list[Milestone]
    lines: list[Line]

    def table(self) -> Iterator[list[Cell]]:
        headings = [f"{milestone}: {part}" for milestone in self.milestones for part in _PARTS]
        yield ["Name", "Student ID", "Email", "Username", "Milestones passed", *headings]
        for line in self.lines:
            member = line.member
            cells = [cell for result in line.results for cell in _cells(result)]
            yield [
                str(member),
                member.student_id,
                member.email,
                member.username,
                line.passed,
                *cells,
            ]


def gradebook(competition: Competition) -> Gradebook:
    milestones, students = list(milestones_of(competition)), list(students_of(competition))
    rows = progress(milestones, students)
    return Gradebook(milestones, [Line(*each) for each in zip(students, rows, strict=True)])


def _cells(result: Progress) -> list[Cell]:
    """One milestone's columns. The score is left empty until the test is over."""
    marked = result.state in (State.PASSED, State.NOT_PASSED)
    score = result.series.score if marked and result.series else None
    upload = result.submission
    moments = (upload.created_at if upload else None, result.deadline if result.extended else None)
    return [
        result.state.value,
        None if score is None else round(100 * score, 2),
        str(upload or ""),
        *(timestamp(at) if at else "" for at in moments),
    ]
