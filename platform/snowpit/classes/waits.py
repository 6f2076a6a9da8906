"""About how long a milestone's tests have still to run."""

from django.db.models import F, Sum

from snowpit.classes.models import Milestone, Series
from snowpit.matches.models import Match
from snowpit.matches.order import EVENTS_SHARE
from snowpit.matches.waits import Wait, wait_for_any, why_set_aside
from snowpit.operations.selectors import live_workers


def wait_for_tests(milestone: Milestone, up_to: Series | None = None) -> Wait | None:
    """For all of them, or for one and those that are played before it."""
    tests = milestone.series.filter(final=True, finished=False, submission__bot__disqualified=False)
    if up_to:
        tests = tests.filter(pk__lte=up_to.pk)
    if not (count := tests.count()):
        return None
    matches = Match.objects.filter(pk__in=milestone.series.values("matches"))
    if reason := why_set_aside(matches):
        return Wait(reason)
    pace = matches.filter(games_done__gt=0).aggregate(
        seconds=Sum("seconds"), games=Sum(F("deals") * F("players"))
    )
    if not (workers := live_workers().count()) or not pace["games"]:
        return wait_for_any(matches)
    left = tests.aggregate(games=Sum(F("deals") * milestone.ladder.players - F("games")))["games"]
    if up_to is None:
        reason = f"Tests still to finish: {count:,}."
    else:
        reason = f"Tests to finish before yours: {count - 1:,}." if count > 1 else "Yours is next."
    return Wait(reason, left * pace["seconds"] / pace["games"] / (workers * EVENTS_SHARE))
