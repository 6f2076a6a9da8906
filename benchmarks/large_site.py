"""Fills a new site's Melding Snow ladder with many bots and a long history. Django must be loaded.

Every bot is a real program, so workers can carry on from there. The results are drawn from the
bots' made-up strengths, and have no replays.
"""

from datetime import timedelta
from itertools import islice
from math import exp
from random import Random

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from arena.games import rank_by
from arena.ratings.elo import pair_score
from arena.ratings.pairs import Tally
from benchmarks.programs import random_bot
from snowpit.accounts.services import create_user
from snowpit.bots.models import Bot, Submission
from snowpit.bots.uploads import submit
from snowpit.bots.versions import judge
from snowpit.ladders.models import Ladder
from snowpit.matches.models import GameResult, Match, Seat
from snowpit.operations.preparation import prepare
from snowpit.ratings.counting import revise
from snowpit.ratings.models import Entry, HeadToHead, Rating, RatingPoint
from snowpit.ratings.settling import settle_changed_seasons

PLAYERS, DEALS = 4, 5
GAMES_A_MATCH = PLAYERS * DEALS
POINTS_CHARTED = 30


@transaction.atomic
def _enter_bots(ladder: Ladder, count: int) -> list[Entry]:
    owners = [create_user(f"owner{number}", None).owner for number in range(count)]
    first = submit(owners[0], ladder, "bot0", ContentFile(random_bot().encode(), "bot.py"))
    Match.objects.all().delete()
    judge(first, None)
    same = {name: getattr(first, name) for name in ("language", "entry", "archive", "digest")}
    for number, owner in enumerate(owners[1:], 1):
        bot = Bot.objects.create(ladder=ladder, owner=owner, name=f"bot{number}")
        judge(Submission.objects.create(bot=bot, version=1, **same), None)
    return list(ladder.season.entries.select_related("rating"))


def _results(strengths: list[float], rng: Random) -> list[GameResult]:
    results: list[GameResult] = []
    for rotation in range(PLAYERS):
        for deal in range(DEALS):
            seating = [(seat + rotation) % PLAYERS for seat in range(PLAYERS)]
            times = [rng.expovariate(strengths[entrant]) for entrant in seating]
            ranks = rank_by([-time for time in times])
            where = {"deal": deal, "rotation": rotation, "seating": seating}
            scores = [50 - 7 * rank for rank in ranks]
            results.append({**where, "scores": scores, "ranks": ranks, "faults": []})
    return results


def _seats(match: Match, table: list[Entry]) -> list[Seat]:
    games, seats = match.ranks_by_entrant(), []
    for entrant, entry in enumerate(table):
        points = sum(pair_score(ranks[entrant], rank) for ranks in games for rank in ranks)
        score = (points / len(games) - 0.5) / (PLAYERS - 1)
        played_by = {"submission_id": entry.submission_id, "rating_id": entry.rating_id}
        seats.append(Seat(match=match, entrant=entrant, score=score, **played_by))
    return seats


@transaction.atomic
def _add_history(ladder: Ladder, entries: list[Entry], games: int, rng: Random) -> None:
    strength = {entry: exp(rng.gauss(0, 1)) for entry in entries}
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
    tables = (rng.sample(entries, PLAYERS) for _ in range(games // GAMES_A_MATCH))
    while batch := list(islice(tables, 1000)):
        matches = Match.objects.bulk_create(
            Match(
                results=_results([strength[entry] for entry in table], rng),
                sponsor_id=table[0].rating.owner_id,
                **played,
            )
            for table in batch
        )
        seats = []
        for match, table in zip(matches, batch, strict=True):
            tally.add([entry.rating_id for entry in table], match.ranks_by_entrant())
            seats += _seats(match, table)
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
    ladder = Ladder.objects.get(slug="melding-snow")
    Ladder.objects.exclude(pk=ladder.pk).update(is_open=False)
    _add_history(ladder, _enter_bots(ladder, bots), games, Random(1))
    settle_changed_seasons()
    return ladder
