"""Short ways for a test to get a class, its uploads and its marks."""

from datetime import timedelta
from hashlib import sha256
from types import SimpleNamespace

from django.utils import timezone
from msgspec import to_builtins

from arena.similarity import Pair, Passage, Ranking
from snowpit.accounts.services import create_user
from snowpit.bots.models import Submission
from snowpit.bots.versions import judge
from snowpit.challenges.services import challenge
from snowpit.classes.enrolment import enrol
from snowpit.classes.milestones import extend, save_milestone
from snowpit.classes.models import Milestone
from snowpit.classes.runner import MilestoneRunner
from snowpit.classes.students import Student
from snowpit.comparisons.services import compare
from snowpit.competitions.models import Competition
from snowpit.competitions.services import found
from snowpit.matches.models import Match
from snowpit.notices.models import Announcement
from snowpit.notices.services import announce
from snowpit.similarity.models import Report
from snowpit.teams.services import create_team, invite
from tests.platform.playing import LAST_MOVE, house, upload


def make_private(ladder, organiser, *members, title="Snow 101"):
    ladder.competition = found(Competition(slug="class", title=title), organiser)
    ladder.save()
    for user in members:
        ladder.competition.members.create(user=user)
    return ladder.competition


def admitted(user, ladder, name="bot", source=LAST_MOVE):
    """An upload that is spared its trial, which has tests of its own."""
    submission = upload(user, ladder, name, source)
    pass_trial(submission)
    return submission


def pass_trial(submission):
    Match.objects.filter(purpose="trial", seats__submission=submission).delete()
    judge(submission, None)
    submission.refresh_from_db()


def as_team(team):
    """To stand for the user in `upload`."""
    return SimpleNamespace(owner=team)


def set_milestone(ladder, reference=None, **terms):
    usual = {"title": "First", "games": 4, "deadline": timezone.now() + timedelta(days=1)}
    milestone = Milestone(reference=reference or house(ladder, "random"), **usual | terms)
    save_milestone(milestone)
    return milestone


def reach_deadline(milestone):
    Milestone.objects.filter(pk=milestone.pk).update(deadline=timezone.now())
    milestone.refresh_from_db()


def play_milestones(worker):
    MilestoneRunner.advance_all()
    while worker.play_one():
        worker.play_waiting_matches()
        MilestoneRunner.advance_all()


def furnish(world, organiser, student, words):
    """Make the world's ladder private, and give it something of everything, still unplayed."""
    ladder = world.ladder
    competition = make_private(ladder, organiser, title=words)
    member = competition.members.get_or_create(user=student)[0]
    [link] = enrol(competition, [Student(f"SECRET-PUPIL {words}", "pupil@example.org")])
    milestone = set_milestone(ladder, title=words)
    extend(milestone, link.member, milestone.deadline + timedelta(days=1))
    MilestoneRunner.advance_all()
    older = Submission.objects.get(pk=world.submission.pk)
    older.pk, older.version, older.status = None, 0, "retired"
    older.digest = sha256(b"older").hexdigest()
    older.save()
    team = create_team(student, words)
    passage = Passage((world.submission.entry,) * 2, (1, 1), (20, 20))
    ranking = Ranking([Pair((older.pk, world.submission.pk), 1.0, [passage])], 2, [older.pk])
    Report.objects.create(
        ladder=ladder, made_at=timezone.now(), stored_ranking=to_builtins(ranking)
    )
    vars(world).update(
        announcement=announce(
            Announcement(competition=competition, title=words, text=words), organiser
        ),
        handout=ladder.handouts.create(name=words, files={}),
        competition=competition,
        member=member,
        pupil=link.member,
        welcome=link.path.split("/")[2],
        milestone=milestone,
        series=milestone.series.create(submission=older, final=True, deals=2),
        older=older,
        team=team,
        team_invitation=invite(team, create_user("invited", None).username),
        comparison=compare(student, world.submission, older),
        challenge=challenge(student, world.bot, [], [older], 1),
    )
    return world
