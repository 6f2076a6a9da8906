from collections.abc import Sequence

from django.db import transaction

from arena.house import stand_in
from snowpit.accounts.models import User
from snowpit.bots.house import house_submission
from snowpit.bots.models import Bot, Submission
from snowpit.bots.versions import check_playable
from snowpit.errors import Refused, TooMany
from snowpit.matches.models import Match, Seat
from snowpit.matches.queue import queue_match
from snowpit.matches.quotas import CHALLENGE_DEALS, check_may_challenge
from snowpit.operations.broker import wake_workers

USUAL_DEALS = 8
MOST_DEALS = CHALLENGE_DEALS
MOST_WAITING = 3


@transaction.atomic
def challenge(
    by: User, bot: Bot, opponents: Sequence[Bot], versions: Sequence[Submission], deals: int
) -> Match:
    """`bot` against other bots and its own `versions`. The house fills any seats that are left."""
    ladder = bot.ladder
    ladder.lock()
    if not ladder.is_open:
        raise Refused(f"{ladder} is closed, and plays no challenges.")
    if stranger := next((other for other in opponents if other.ladder_id != ladder.pk), None):
        raise Refused(f"{stranger} is not on {ladder}, so {bot} cannot play it.")
    for version in versions:
        check_playable(version)
    table = [_active(bot), *map(_active, opponents), *versions]
    if not 2 <= len(table) <= ladder.players:
        most = "one opponent" if ladder.players == 2 else f"1 to {ladder.players - 1} opponents"
        raise Refused(f"A table of {ladder} seats {ladder.players}, so choose {most}.")
    _check_quota(by)
    table += [house_submission(ladder, stand_in(ladder.game_rules))] * (ladder.players - len(table))
    seats = [Seat(submission=submission) for submission in table]
    match = queue_match(
        ladder, Match.Purpose.CHALLENGE, seats, deals=deals, sponsor=bot.owner, asked_by=by
    )
    by.challenges.create(match=match)
    transaction.on_commit(wake_workers)
    return match


def _active(bot: Bot) -> Submission:
    if active := bot.submissions.filter(status=Submission.Status.ACTIVE).first():
        return active
    raise Refused(f"{bot} has no active version, and a challenge needs one on each side.")


def _check_quota(user: User) -> None:
    user.lock()
    check_may_challenge(user)
    waiting = user.challenges.filter(match__status__in=[Match.Status.QUEUED, Match.Status.RUNNING])
    if waiting.count() >= MOST_WAITING:
        raise TooMany(f"You have {MOST_WAITING} challenges waiting. Let one finish, or cancel it.")
