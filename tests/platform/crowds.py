"""Hundreds of bots and their made-up results, stored in bulk, for tests and benchmarks of size."""

from random import Random

import msgspec
from django.db import transaction

from arena.tournaments import Result
from snowpit.accounts.services import draft_user, store_users
from snowpit.bots.models import Bot, Submission
from snowpit.classes.models import Mark, Series
from snowpit.competitions.models import Membership
from snowpit.matches.models import Match
from snowpit.tournaments import tables
from snowpit.tournaments.models import Entrant, Table
from tests.platform.tournaments.events import announced


@transaction.atomic
def crowd(ladder, count):
    """So many owners' active bots, which have no files and so must never play."""
    users = [draft_user(f"{ladder.slug}-{number}") for number in range(count)]
    store_users(users)
    bots = Bot.objects.bulk_create(Bot(ladder=ladder, owner=u.owner, name="bot") for u in users)
    same = {"language": "python", "archive": "0" * 64, "digest": "0" * 64, "passed": True}
    return Submission.objects.bulk_create(
        Submission(bot=bot, version=1, status="active", **same) for bot in bots
    )


def entered(submissions, **settings):
    tournament = announced(submissions[0].bot.ladder, **settings)
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, owner=each.bot.owner) for each in submissions
    )
    return tournament


def make_up_results(tournament):
    """Settle every table that is stored and unplayed. The better seeds tend to win."""
    rng = Random(1)
    tables.matches_of(tournament).update(status="finished")
    unplayed = list(tournament.tables.filter(settled=False, struck=False))
    for table in unplayed:
        draws = ([rng.gauss(seat, 200) for seat in table.seats] for _ in range(4))
        result = Result.of([[1 + sorted(draw).index(each) for each in draw] for draw in draws])
        table.result, table.settled = msgspec.to_builtins(result), True
    Table.objects.bulk_create(
        unplayed, update_conflicts=True, unique_fields=["id"], update_fields=["result", "settled"]
    )


def mark_all(milestone, submissions):
    """Make their owners students, each with a mark, a test and its queued match."""
    ladder = milestone.ladder
    members = Membership.objects.bulk_create(
        Membership(competition=ladder.competition, user=each.bot.owner.person)
        for each in submissions
    )
    tests = Series.objects.bulk_create(
        Series(milestone=milestone, submission=each, final=True, deals=2) for each in submissions
    )
    terms = {"purpose": "milestone", "rules": 1, "deals": 2, "seconds": 1, "priority": 20}
    matches = Match.objects.bulk_create(
        Match(ladder=ladder, **ladder.conditions(), **terms) for _ in tests
    )
    played_in = Series.matches.through
    played_in.objects.bulk_create(
        played_in(series=test, match=match) for test, match in zip(tests, matches, strict=True)
    )
    Mark.objects.bulk_create(
        Mark(milestone=milestone, member=member, test=test)
        for member, test in zip(members, tests, strict=True)
    )
