from django.conf import settings
from django.db import transaction

from snowpit.accounts.models import User
from snowpit.bots.models import Submission
from snowpit.bots.versions import check_playable
from snowpit.comparisons.models import Comparison
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.selectors import comparisons_left
from snowpit.errors import Refused, TooMany
from snowpit.matches.models import Match
from snowpit.matches.quotas import check_time_left


@transaction.atomic
def compare(by: User, new: Submission, old: Submission) -> Comparison:
    if new.bot_id != old.bot_id or new == old:
        raise Refused("Choose two different versions of one bot.")
    ladder = new.bot.ladder
    ladder.lock()
    if not ladder.is_open:
        raise Refused(f"{ladder} is closed, and plays no comparisons.")
    check_playable(new)
    check_playable(old)
    by.lock()
    if running := by.comparisons.filter(status=Comparison.Status.RUNNING).first():
        raise Refused(f"You are still comparing {running}. Wait for that, or stop it.")
    if not comparisons_left(by):
        limit = settings.COMPARISONS_PER_DAY
        raise TooMany(
            f"The limit is {limit} comparisons in 24 hours. On your own machine, "
            "`snowpit compare` has none."
        )
    check_time_left(by, Match.Purpose.COMPARISON)
    comparison = by.comparisons.create(new=new, old=old, most_games=settings.COMPARISON_GAMES)
    ComparisonRunner(comparison).advance()
    return comparison


@transaction.atomic
def stop(comparison: Comparison) -> None:
    """End it early. The result so far stands, since the interval holds wherever it stops."""
    comparison.new.bot.ladder.lock()
    comparison.refresh_from_db()
    if comparison.is_running:
        ComparisonRunner(comparison).end(Comparison.Status.STOPPED)
