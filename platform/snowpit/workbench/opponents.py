"""Whom a run may play: house bots, any bot that is active on the ladder, and one's own versions.

An opponent is written as `house:greedy`, a bot's id, or `submission:` and a version's id.
"""

import re
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from arena.house import MASTER, PREFIX, HouseBot, stand_in
from arena.house.absence import MASTERS
from snowpit.accounts.models import User
from snowpit.bots.house import house_submission, offered_house_bots
from snowpit.bots.models import HOUSE_LANGUAGE, Submission
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.operations.selectors import live_workers, offered_languages, offered_masters

Choices = dict[str, list[tuple[str, str]]]
"""By group, how each opponent is written and what it is called."""

_LISTED = 500


def find_opponents(user: User, ladder: Ladder, written: Sequence[str]) -> list[Submission]:
    """One for each other seat. A house bot takes those that are left."""
    seats = ladder.players - 1
    if len(written) > seats:
        most = "one opponent" if seats == 1 else f"at most {seats} opponents"
        raise Refused(f"A table of {ladder} seats {ladder.players}, so choose {most}.")
    filled = [*written, *[stand_in(ladder.game_rules).name] * (seats - len(written))]
    found = {each: _find(user, ladder, each) for each in set(filled)}
    return [found[each] for each in filled]


def is_someone_elses(user: User, submission: Submission) -> bool:
    return not submission.is_house and not submission.bot.owner.members.contains(user)


def nearest_allowed(user: User, ladder: Ladder, submission: Submission) -> str:
    """That opponent from an earlier match, or else its bot as it is today, or else the house."""
    game, allowed = ladder.game_rules, _allowed(user, ladder)
    if submission.is_house and submission.bot.name in _house(ladder):
        return submission.bot.name
    found = allowed.filter(pk=submission.pk).first()
    found = found or allowed.filter(bot=submission.bot_id, status="active").first()
    if found is None:
        return stand_in(game).name
    return str(found.bot_id) if is_someone_elses(user, found) else _written(found)


def choices(user: User, ladder: Ladder) -> Choices:
    allowed = _allowed(user, ladder).select_related("bot__owner").order_by("bot__name", "-version")
    own = Q(bot__owner__in=user.owners.all())
    return {
        "House bots": [(name, name) for name in _house(ladder)],
        "Your versions": [(_written(each), str(each)) for each in allowed.filter(own)[:_LISTED]],
        "On the ladder (uses a challenge)": [
            (str(each.bot_id), f"{each.bot}, by {each.bot.owner}")
            for each in allowed.exclude(own)[:_LISTED]
        ],
    }


def _house(ladder: Ladder) -> dict[str, HouseBot]:
    """Less the masters that no worker can play."""
    bots = offered_house_bots(ladder.game_rules)
    if MASTER in bots and live_workers().exists() and ladder.game not in offered_masters():
        return {name: bot for name, bot in bots.items() if name not in MASTERS}
    return bots


def _written(submission: Submission) -> str:
    return f"submission:{submission.pk}"


def _allowed(user: User, ladder: Ladder) -> QuerySet[Submission]:
    own = Q(bot__owner__in=user.owners.all(), passed=True)
    found = Submission.objects.filter(own | Q(status="active"), bot__ladder=ladder)
    found = found.filter(bot__disqualified=False).exclude(language=HOUSE_LANGUAGE)
    offered = offered_languages()
    return found.filter(language__in=offered) if offered else found


def _find(user: User, ladder: Ladder, written: str) -> Submission:
    house, found = _house(ladder), None
    if written.isascii() and written.isdecimal() and len(written) < 19:
        if bot := ladder.bots.filter(pk=written, name__startswith=PREFIX).first():
            written = bot.name
        else:
            found = _allowed(user, ladder).filter(bot=int(written), status="active").first()
    elif version := re.fullmatch(r"submission:([0-9]{1,18})", written):
        found = _allowed(user, ladder).filter(pk=version[1]).first()
    if written in house:
        return house_submission(ladder, house[written])
    if found is None:
        raise Refused(
            f"The opponent {written[:60]!r} cannot be played on {ladder}, or no longer can. Choose "
            f"{', '.join(house)}, an active bot by its id, or a version of yours as submission:ID."
        )
    return found
