"""Fills a new site's Melding Snow ladder with many bots and a long history. Django must be loaded.

Every bot is a real program, so workers can carry on from there. The results are made up, the
stronger bots tending to win, and have no replays.
"""

from datetime import timedelta
from itertools import islice, product
from random import Random
from statistics import fmean

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from arena.games import rank_by
from arena.ratings.elo import pair_score
from arena.ratings.pairs import Tally
from benchmarks import GAME
from benchmarks.programs import random_bot
from snowpit.accounts.services import create_user
from snowpit.bots.models import Bot, Submission
from snowpit.bots.uploads import submit
from snowpit.bots.versions import judge
from snowpit.ladders.models import Ladder
from snowpit.maintenance.preparation import prepare
from snowpit.matches.models import GameResult, Match, Seat
from snowpit.ratings.counting import revise
from snowpit.ratings.models import Entry, HeadToHead, Rating, RatingPoint
from snowpit.ratings.settling import settle_changed_seasons

PLAYERS, DEALS = 4, 5
GAMES_A_MATCH = PLAYERS * DEALS
POINTS_CHARTED = 30


@transaction.atomic
def _enter_bots(ladder: Ladder, count: int) -> list[Entry]:
    owner = create_user("owner0", None).owner
    first = submit(owner, ladder, "bot0", ContentFile(random_bot().encode(), "bot.py"))
    Match.objects.all().delete()
    judge(first, None)
    enter_copies(ladder, range(1, count))
    return list(ladder.season.entries.select_related("rating", "submission"))


def enter_copies(ladder: Ladder, numbers: range) -> None:
    """Of the first bot, each under a new owner."""
    first = Submission.objects.get(bot__name="bot0")
    same = {name: getattr(first, name) for name in ("language", "entry", "archive", "digest")}
    for number in numbers:
        owner = create_user(f"owner{number}", None).owner
        bot = Bot.objects.create(ladder=ladder, owner=owner, name=f"bot{number}")
        judge(Submission.objects.create(bot=bot, version=1, **same), None)


class _MadeUp:
    """A match's results, for a table whose entrants are seated from the weakest up."""

    def __init__(self, rng: Random) -> None:
        self.results: list[GameResult] = []
        for rotation, deal in product(range(PLAYERS), range(DEALS)):
            seating = [(seat + rotation) % PLAYERS for seat in range(PLAYERS)]
            scores = [round(rng.gauss(30 + 4 * entrant, 10)) for entrant in seating]
            where = {"deal": deal, "rotation": rotation, "seating": seating}
            self.results.append(where | {"scores": scores, "ranks": rank_by(scores), "faults": []})
        self.ranks = Match(results=self.results).ranks_by_entrant()
        self.scores = [
            fmean(pair_score(game[own], game[other]) for game in self.ranks for other in others)
            for own in range(PLAYERS)
            for others in [set(range(PLAYERS)) - {own}]
        ]


def _seats(match: Match, table: list[Entry], scores: list[float]) -> list[Seat]:
    return [
        Seat(match=match, entrant=n, score=score, submission=entry.submission, rating=entry.rating)
        for n, (entry, score) in enumerate(zip(table, scores, strict=True))
    ]


@transaction.atomic
def _add_history(ladder: Ladder, entries: list[Entry], games: int, rng: Random) -> None:
    strength = {entry: rng.random() for entry in entries}
    season, tally, long_ago = ladder.season, Tally(), timezone.now() - timedelta(days=1)
    played = {
        **ladder.conditions(),
        "ladder": ladder,
        "season": season,
        "purpose": "ladder",
        "rules": season.rules,
        "deals": DEALS,
        "games": GAMES_A_MATCH,
        "seconds": 3,
        "priority": 20,
        "attempt": 1,
        "status": "finished",
        "counted": True,
        "stored_bytes": 1500 * GAMES_A_MATCH,
        "public_from": long_ago,
        "finished_at": long_ago,
        "languages": ["python"],
    }
    outcomes = [_MadeUp(rng) for _ in range(500)]
    draws = (
        (sorted(rng.sample(entries, PLAYERS), key=strength.__getitem__), rng.choice(outcomes))
        for _ in range(games // GAMES_A_MATCH)
    )
    while batch := list(islice(draws, 1000)):
        matches = Match.objects.bulk_create(
            Match(results=outcome.results, sponsor_id=rng.choice(table).rating.owner_id, **played)
            for table, outcome in batch
        )
        seats = []
        for match, (table, outcome) in zip(matches, batch, strict=True):
            tally.add([entry.rating_id for entry in table], outcome.ranks)
            seats += _seats(match, table, outcome.scores)
            for entry in table:
                entry.rating.games += GAMES_A_MATCH
        Seat.objects.bulk_create(seats)

    totals = (HeadToHead(None, season.pk, *pair) for pair in tally.pairs())
    HeadToHead.objects.bulk_create(totals, batch_size=5000)
    for entry in entries:
        Rating.objects.filter(pk=entry.rating_id).update(games=entry.rating.games)
    points = (
        RatingPoint(rating=entry.rating, games=50 * n, value=rng.gauss(1500, 20), margin=300 / n)
        for n in range(1, POINTS_CHARTED)
        for entry in entries
    )
    RatingPoint.objects.bulk_create(points, batch_size=5000)
    revise(season.pk)


def generate(bots: int, games: int) -> Ladder:
    prepare()
    ladder = Ladder.objects.get(slug=GAME)
    Ladder.objects.exclude(pk=ladder.pk).update(is_open=False)
    _add_history(ladder, _enter_bots(ladder, bots), games, Random(1))
    settle_changed_seasons()
    return ladder
