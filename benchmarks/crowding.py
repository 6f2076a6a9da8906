"""Can one user or class hold up another? python -m benchmarks.crowding [LOAD ...]

Each load is put on a new site with two workers and the default clock, and is given time to take
both. Then other owners upload a quick bot, one after another, and the longest waits are reported.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.programs import random_bot
from benchmarks.sites import QuietSite
from tests.running_site import eventually

NEWCOMERS = 3
STUDENTS = 150
SETTLING_SECONDS = 20

_DEADLINE = f"""
from django.utils import timezone
from snowpit.accounts.services import create_user
from snowpit.bots.models import Submission
from snowpit.bots.versions import judge
from snowpit.classes.models import Milestone
from snowpit.competitions.models import Competition
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
club = Competition.objects.create(slug="class", title="Class")
ladder = Ladder(slug="class", game="melding-snow", variant="standard", players=4, competition=club)
save_ladder(ladder)
slow = Submission.objects.filter(bot__name="slow").values("language", "entry", "archive", "digest")
for number in range({STUDENTS}):
    student = club.members.create(user=create_user(f"student{{number}}", None)).user
    bot = student.owner.bots.create(ladder=ladder, name="homework")
    judge(bot.submissions.create(version=1, **slow[0]), None)
greedy = Submission.objects.get(bot__ladder=ladder, bot__name="house:greedy")
Milestone.objects.create(ladder=ladder, title="Final", reference=greedy, deadline=timezone.now())
"""


def idler(seconds: float, after_games: int = 0) -> str:
    """A bot that sleeps so long in each game, once its process has played `after_games`."""
    return f"""
import json, random, sys, time
games = 0
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "start":
        games += 1
        nap = {seconds} if games > {after_games} else 0
    elif turn["type"] == "turn":
        time.sleep(nap)
        nap = 0
        print(json.dumps({{"id": turn["id"], "move": random.choice(turn["legal"])}}), flush=True)
"""


def _passed(site: QuietSite, token: str, source: str, name: str = "slow") -> int:
    verdict = site.verdict(site.upload(token, name, source), token)
    assert verdict["status"] == "active", verdict
    return verdict["bot_id"]


def challenges(site: QuietSite, token: str, after_games: int = 0) -> None:
    """Three of 16 deals, with a bot that idles 3.6 s a game in every seat."""
    bot = _passed(site, token, idler(3.6, after_games))
    form = {"bot": bot, "versions": [1, 1, 1], "deals": 16}
    for _ in range(3):
        site.api("challenges/", token, "POST", json=form)


def turns_slow(site: QuietSite, token: str) -> None:
    """The same, with a bot that passes its trial quickly and idles only from its fifth game."""
    challenges(site, token, after_games=4)


def ten_versions(site: QuietSite, token: str) -> None:
    """Of a slow bot, in a row."""
    for number in range(10):
        site.upload(token, "slow", idler(3.6) + f"# {number}")


def deadline(site: QuietSite, token: str) -> None:
    """A milestone's, for 150 students whose bots each take 1.4 s a game."""
    _passed(site, token, idler(1.4))
    site.manage("shell", "-c", _DEADLINE)


LOADS = {load.__name__: load for load in (challenges, turns_slow, ten_versions, deadline)}


def waits_under(load: Callable[[QuietSite, str], None]) -> tuple[float, float]:
    """The longest from an upload to its verdict, and to its first rated game."""
    with (
        tempfile.TemporaryDirectory() as home,
        QuietSite(Path(home, "data"), "--workers=2") as site,
    ):
        heavy, *tokens = (site.add_user(f"owner{number}") for number in range(1 + NEWCOMERS))
        load(site, heavy)
        time.sleep(SETTLING_SECONDS)
        verdicts, first_games = [], []
        for number, token in enumerate(tokens):
            began, name = time.monotonic(), f"quick{number}"
            _passed(site, token, random_bot(), name)
            verdicts.append(time.monotonic() - began)
            eventually(lambda name=name: site.games_of(name), "a rated game", 1800)
            first_games.append(time.monotonic() - began)
            time.sleep(3 + 2 * number)  # so as to meet the workers at different points
    return max(verdicts), max(first_games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loads", nargs="*", help=", ".join(LOADS))
    for name in parser.parse_args().loads or LOADS:
        verdict, first_game = waits_under(LOADS[name])
        print(f"{name}: verdict {verdict:.1f} s, first rated game {first_game:.1f} s", flush=True)


if __name__ == "__main__":
    main()
