"""Fills a new site with a live page of each kind, and people to watch. Django must be loaded."""

from datetime import timedelta

from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from benchmarks import GAME, large_site
from benchmarks.programs import random_bot
from snowpit.accounts.models import User
from snowpit.bots.models import Submission
from snowpit.bots.uploads import submit
from snowpit.comparisons.services import compare
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.matches.models import Match
from tests.platform.competitions.classroom import admitted, make_private, set_milestone
from tests.platform.tournaments.events import started

BOTS, GAMES, ENTRANTS = 200, 20_000, 32


def generate(watchers: int) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """The first watcher's live pages, and each watcher's session and own upload's page."""
    ladder = large_site.generate(BOTS, GAMES)
    users = list(User.objects.filter(username__startswith="owner").order_by("pk")[:watchers])
    own = [Submission.objects.get(bot__owner=user.owner) for user in users]
    first = users[0]

    lesson = Ladder(slug="lesson", title="Lesson", game=GAME, variant="standard", players=2)
    save_ladder(lesson)
    competition = make_private(lesson, users[1], first)
    old, new = (admitted(first, lesson, source=f"{random_bot()}# {n}\n") for n in range(2))
    for week in range(1, 4):
        set_milestone(lesson, title=f"Week {week}", deadline=timezone.now() + timedelta(weeks=week))
    waiting = submit(first.owner, ladder, "new", ContentFile(random_bot().encode(), "bot.py"))
    trial = Match.objects.get(seats__submission=waiting)
    pages = {
        "ladder": reverse("ladder", args=[ladder.slug]),
        "upload, rated": reverse("submission", args=[own[0].pk]),
        "upload, waiting": reverse("submission", args=[waiting.pk]),
        "match": reverse("match", args=[trial.pk]),
        "tournament": reverse("tournament", args=[started(own[:ENTRANTS], deals=5).pk]),
        "comparison": reverse("comparison", args=[compare(first, new, old).pk]),
        "milestones": reverse("milestones", args=[competition.slug]),
    }
    # An upload's page is live while its rating is provisional.
    ladder.season.ratings.update(games=20)
    uploads = [reverse("submission", args=[each.pk]) for each in own]
    return pages, list(zip(map(_session, users), uploads, strict=True))


def _session(user: User) -> str:
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client.cookies["sessionid"].value
