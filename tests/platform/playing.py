"""Short ways for a test to get bots onto a ladder and matches played."""

from django.core.files.base import ContentFile
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.bots.uploads import submit
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.matches.models import Match, Seat
from snowpit.matches.queue import queue_match
from snowpit.matches.scheduling import fill_queue
from snowpit.ratings.settling import settle_changed_seasons

FIRST_MOVE = """\
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        print(json.dumps({"id": turn["id"], "move": turn["legal"][0]}), flush=True)
"""
LAST_MOVE = FIRST_MOVE.replace("[0]", "[-1]")


def ladder_of(game, players=2):
    ladder = Ladder(slug=game, title=game, game=game, variant="standard", players=players)
    save_ladder(ladder)
    return ladder


def upload(user, ladder, name="bot", source=LAST_MOVE, filename="bot.py"):
    content = source.encode() if isinstance(source, str) else source
    return submit(user.owner, ladder, name, ContentFile(content, filename))


def judged(worker, *what, **more):
    """Upload, and let the worker play whatever is waiting."""
    submission = upload(*what, **more)
    worker.play_waiting_matches()
    submission.refresh_from_db()
    return submission


def house(ladder, name):
    return Submission.objects.get(bot__ladder=ladder, bot__name=f"house:{name}", status="active")


def rating_of(submission):
    return submission.entries.latest("season").rating


def queue_rated(ladder, *submissions, deals=1):
    seats = [Seat(submission=each, rating=rating_of(each)) for each in submissions]
    more = {"season": ladder.season, "deals": deals, "public_from": timezone.now()}
    return queue_match(ladder, Match.Purpose.LADDER, seats, **more)


def play_until_idle(worker, most=100):
    """As the scheduler and a worker would. Gives how many matches that took."""
    played = 0
    while played < most and (queued := fill_queue()):
        worker.play_waiting_matches()
        settle_changed_seasons()
        played += queued
    return played


def play_rated(worker, ladder, *submissions, deals=1):
    match = queue_rated(ladder, *submissions, deals=deals)
    worker.play_waiting_matches()
    match.refresh_from_db()
    assert match.status == "finished", match.error
    return match
