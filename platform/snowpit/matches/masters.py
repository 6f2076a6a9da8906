"""Masters are on a ladder only while some worker can play them, so no match is planned in vain."""

from django.conf import settings
from django.db import transaction

from arena.house.absence import MASTERS
from snowpit.bots.models import HOUSE_LANGUAGE, Submission
from snowpit.bots.versions import activate, stand_down
from snowpit.ladders.models import Ladder
from snowpit.operations.models import Flag
from snowpit.operations.selectors import live_workers

Status = Submission.Status

UNCOMPILED = "No worker has this bot compiled. It will be back as soon as one does."
TURNED_OFF = "This site has turned its masters off."


def follow_the_workers() -> float:
    """Suspend those that cannot play, and bring back the rest. Gives the seconds to wait."""
    offers = list(live_workers().values_list("masters", flat=True))
    masters = Submission.objects.filter(
        language=HOUSE_LANGUAGE,
        bot__name__in=MASTERS,
        bot__ladder__is_open=True,
        status__in=[Status.ACTIVE, Status.SUSPENDED],
    )
    for submission in masters.select_related("bot__ladder").order_by("pk") if offers else ():
        compiled = any(submission.bot.ladder.game in games for games in offers)
        reason = TURNED_OFF if not settings.MASTERS_PLAY else "" if compiled else UNCOMPILED
        if reason != submission.reason:
            _change(submission, reason)
    return 2


@transaction.atomic
def _change(submission: Submission, reason: str) -> None:
    ladder = submission.bot.ladder
    ladder.lock()
    submission.refresh_from_db(fields=["status"])
    if submission.status not in (Status.ACTIVE, Status.SUSPENDED):
        return
    stand_down(submission, Status.SUSPENDED if reason else Status.RETIRED, reason)
    if reason == UNCOMPILED:
        _tell_staff(ladder)
    # An upgrade may have brought a newer version meanwhile.
    others = submission.bot.submissions.filter(version__gt=submission.version)
    if not reason and not others.exists():
        activate(submission)


def _tell_staff(ladder: Ladder) -> None:
    text = (
        f"No worker had the master of {ladder} compiled, so {' and '.join(MASTERS)} left the "
        "ladder. Milestones and challenges against them wait. Run `snowpit doctor` on a worker."
    )
    Flag.raise_once(f"masters/{ladder.pk}", ladder.pk, text)
