"""The gradebook as Canvas and Moodle import it, with the identifiers that the roster gave."""

import re
from collections.abc import Iterator

from snowpit.classes.gradebook import Gradebook
from snowpit.classes.models import Milestone
from snowpit.classes.spreadsheets.writing import Cell
from snowpit.competitions.models import Membership

_CANVAS_HEADINGS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_MOODLE_HEADINGS = ["Full name", "ID number", "Email address", "Username"]
# Canvas takes a heading that holds one of these for a total, and passes its column over.
_A_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")


def for_canvas(gradebook: Gradebook) -> Iterator[list[Cell]]:
    yield [*_CANVAS_HEADINGS, *_titles(gradebook.milestones)]
    yield ["Points Possible", *[""] * 4, *(f"{each.points:g}" for each in gradebook.milestones)]
    for line in gradebook.lines:
        member = line.member
        # With no SIS User ID, a roster's student ID is Canvas's own.
        sis_id = "" if member.student_id == member.canvas_id else member.student_id
        login = member.login or member.email
        yield [str(member), member.canvas_id, sis_id, login, member.section, *line.points()]


def for_moodle(gradebook: Gradebook) -> Iterator[list[Cell]]:
    """One row that Moodle cannot match stops its whole import, so such students are left out."""
    yield [*_MOODLE_HEADINGS, *_titles(gradebook.milestones)]
    for line in gradebook.lines:
        if is_identified(member := line.member):
            yield [str(member), member.student_id, member.email, member.login, *line.points()]


def is_identified(member: Membership) -> bool:
    return bool(member.student_id or member.email or member.login)


def _titles(milestones: list[Milestone]) -> list[str]:
    """No two headings are alike, since Canvas finds a column by its text."""
    titles = [*_CANVAS_HEADINGS, *_MOODLE_HEADINGS]
    for milestone in milestones:
        title = _A_TOTAL.sub(lambda words: words[0].capitalize(), milestone.title)
        titles.append(f"{title}, milestone {milestone.pk}" if title in titles else title)
    return titles[len(_CANVAS_HEADINGS) + len(_MOODLE_HEADINGS) :]
