"""A ladder's report, as its organisers ask for it."""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from arena.similarity import Pair
from snowpit.bots.models import Submission
from snowpit.errors import Unavailable
from snowpit.ladders.models import Ladder
from snowpit.similarity.models import Report
from snowpit.similarity.programs import compared_on
from snowpit.version import version

CAUTION = (
    "A high figure is a reason to look, and no verdict. Honest work on one problem can look alike, "
    "and a thorough disguise can escape it. Read the passages, and talk to the authors."
)
RETRY = timedelta(minutes=10)


@dataclass(frozen=True)
class Found:
    pair: Pair
    uploads: list[Submission]


def basis_of(ladder: Ladder, compared: list[int]) -> str:
    handouts = sorted(ladder.handouts.values_list("pk", flat=True))
    return sha256(repr((compared, handouts, version())).encode()).hexdigest()


def asked_for(ladder: Ladder) -> Report:
    """The last that was made. It `is_wanted` again if the ladder has changed since."""
    report, _ = Report.objects.get_or_create(ladder=ladder)
    if report.failed_at and timezone.now() - report.failed_at < RETRY:
        raise Unavailable("The report could not be made, and staff have been told. Try later.")
    if not report.is_wanted and report.basis != basis_of(ladder, compared_on(ladder)):
        report.is_wanted = True
        report.save(update_fields=["is_wanted"])
    return report


def pairs_of(report: Report) -> list[Found]:
    """Less those whose source has been erased since."""
    pairs = report.ranking.pairs
    ids = {each for pair in pairs for each in pair.ids}
    stored = Submission.objects.select_related("bot__owner", "bot__ladder").in_bulk(ids)
    kept = {pk: each for pk, each in stored.items() if each.archive or each.is_house}
    return [
        Found(pair, [kept[pk] for pk in pair.ids]) for pair in pairs if kept.keys() >= {*pair.ids}
    ]
