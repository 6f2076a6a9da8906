"""Times each page, list and chore of a large site, one at a time. Django must be loaded."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models.functions import Now
from django.test import Client

from arena.match import MOST_DEALS
from snowpit.accounts.models import User
from snowpit.background.scheduler import dispatch
from snowpit.ladders.models import Ladder
from snowpit.matches import queue
from snowpit.matches.models import Match
from snowpit.matches.outcome import Outcome
from snowpit.matches.pausing import saved_progress
from snowpit.matches.playing import play
from snowpit.matches.results import store_outcome
from snowpit.matches.scheduling import fill_queue
from snowpit.operations.equipment import find_equipment
from snowpit.operations.models import Worker
from snowpit.ratings.counting import revise
from snowpit.ratings.models import Rating
from snowpit.ratings.settling import settle_changed_seasons

RUNS = 11


class Times:
    def __init__(self) -> None:
        self._taken: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def of(self, step: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self._taken[step].append(1000 * (time.perf_counter() - began))

    def medians(self) -> dict[str, float]:
        return {step: statistics.median(taken) for step, taken in self._taken.items()}


def addresses(ladder: Ladder, match: Match) -> dict[str, str]:
    submission = match.seats.select_related("submission__bot").all()[0].submission
    bot, slug = submission.bot, ladder.slug
    return {
        "home": "/",
        "ladder": f"/ladders/{slug}/",
        "ladder, last page": f"/ladders/{slug}/?page={ladder.season.entries.count() // 50}",
        "ladder, searched": f"/ladders/{slug}/?search=bot",
        "ladder's matches": f"/ladders/{slug}/matches/",
        "bot": f"/bots/{bot.pk}/",
        "bot, losses": f"/bots/{bot.pk}/?outcome=losses",
        "bot, faults": f"/bots/{bot.pk}/?outcome=faults",
        "owner": f"/owners/{bot.owner_id}/",
        "match": f"/matches/{match.pk}/",
        "replay": f"/matches/{match.pk}/games/0/",
        "replay's frames": f"/matches/{match.pk}/games/0/reel/",
        "status": "/status/",
        "API ladders": "/api/v1/ladders/",
        "API standings": f"/api/v1/ladders/{slug}/standings/",
        "API bots": f"/api/v1/bots/?ladder={slug}",
        "API submissions": f"/api/v1/submissions/?ladder={slug}",
        "API matches": f"/api/v1/matches/?ladder={slug}&status=finished",
        "API matches of a bot": f"/api/v1/matches/?bot={bot.pk}",
        "API matches, queued": "/api/v1/matches/?status=queued",
        "API matches, challenges": "/api/v1/matches/?purpose=challenge",
        "API head-to-head": f"/api/v1/submissions/{submission.pk}/head-to-head/",
        "API history": f"/api/v1/submissions/{submission.pk}/history/",
    }


def time_pages(pages: dict[str, str], times: Times) -> None:
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(username="owner0"))
    for _ in range(RUNS):
        for name, address in pages.items():
            with times.of(name):
                response = client.get(address)
            assert response.status_code == 200, address


def _claim() -> Match:
    match = queue.claim("benchmark", ["python"])
    assert match, "the scheduler queued nothing"
    return match


def play_one_match() -> Outcome:
    """Of the greatest length, which makes the heaviest pages and results."""
    equipment = find_equipment("native")
    Worker.objects.create(name="benchmark", languages=equipment.languages, seen_at=Now())
    fill_queue()
    match = _claim()
    match.deals = MOST_DEALS
    outcome = play(match, equipment, lambda: None)
    assert store_outcome(outcome)
    return outcome


def time_chores(model: Outcome, times: Times, servers_cpu: Callable[[], float]) -> float:
    """Each new match is given `model`'s results. Returns the servers' CPU time for one, in ms."""
    # The scheduler has most to do while no rating has settled.
    Rating.objects.update(margin=25, own_margin=25)
    before, results = servers_cpu(), model.progress.results
    for _ in range(10 * RUNS):
        Worker.objects.update(seen_at=Now())
        with times.of("a scheduling step"):
            dispatch()
        with times.of("a claim"):
            match = _claim()
            seats = list(match.seats.select_related("submission__bot__owner"))
        match.deals, match.games, match.results = MOST_DEALS, len(results), results
        with times.of("a stored result"):
            assert store_outcome(Outcome(match, seats, saved_progress(match)))
    spent = 1000 * (servers_cpu() - before) / (10 * RUNS)
    for _ in range(3):
        revise(model.match.season_id)
        with times.of("the fit"):
            settle_changed_seasons()
    Worker.objects.all().delete()
    return spent


def analyse() -> None:
    """PostgreSQL's autovacuum would have, by the time that a site had grown so large."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
