"""Short ways for a test to get a tournament going."""

from datetime import timedelta

from django.utils import timezone

from snowpit.accounts.services import create_user
from snowpit.bots.models import Submission
from snowpit.tournaments import entering, organising
from snowpit.tournaments.runner import TournamentRunner


def in_days(days):
    return timezone.now() + timedelta(days=days)


def announced(ladder, **settings):
    usual = {"title": "Cup", "time_zone": "UTC", "deadline": in_days(1), "deals": 1}
    return organising.announce(ladder, usual | settings)


def copy_of(submission, name):
    """A new user's active bot, with no second trial of the same files."""
    bot = create_user(name, None).owner.bots.create(ladder=submission.bot.ladder, name="copy")
    copy = Submission.objects.get(pk=submission.pk)
    copy.pk, copy.bot, copy.filename = None, bot, ""
    copy.save()
    return copy


def started(submissions, **settings):
    tournament = announced(submissions[0].bot.ladder, **settings)
    for submission in submissions:
        entering.enter(tournament, submission.bot.owner)
    organising.start(tournament)
    return tournament


def play_on(worker, tournament):
    """As the scheduler and a worker would, until there is nothing to play."""
    TournamentRunner.advance_all()
    while worker.play_one():
        TournamentRunner.advance_all()
    tournament.refresh_from_db()
    return tournament


def held_back_and_open(worker, submission, words):
    """For the tests that visit every address."""
    field = [submission, copy_of(submission, "entrant")]
    cup = play_on(worker, started(field, title=words, format="knockout", held_back=True))
    coming = announced(submission.bot.ladder, title=words, description=words)
    entrant = entering.enter(coming, submission.bot.owner)
    return {"cup": cup, "table": cup.tables.get(), "coming": coming, "entrant": entrant}
