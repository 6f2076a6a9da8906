"""Lets a site that is still running finish its work, then checks all that it has stored.

It runs as a process of its own, with the site's environment and the accepted uploads' ids.
"""

import json
import sys
import time
from collections import Counter
from itertools import product

from snowpit.startup import load_django

load_django()

from django.core.files.storage import default_storage  # noqa: E402
from django.db.models import F, Sum  # noqa: E402

from arena.ratings.export import recompute  # noqa: E402
from arena.replay import read_replay, verify  # noqa: E402
from snowpit.bots.models import Submission  # noqa: E402
from snowpit.ladders.models import Ladder, Season  # noqa: E402
from snowpit.matches.files import clear_cancelled, file_names, read_replays  # noqa: E402
from snowpit.matches.models import Match  # noqa: E402
from snowpit.matches.queue import retry  # noqa: E402
from snowpit.ratings.selectors import exported_results, standings  # noqa: E402
from snowpit.ratings.tables import ranked  # noqa: E402
from tests.running_site import eventually  # noqa: E402


def let_it_finish():
    uploads = Submission.objects.exclude(language="house")
    eventually(lambda: not uploads.filter(status="pending").exists(), "verdicts", 400)
    unplayed = uploads.filter(status="active", entries__rating__games=0)
    eventually(lambda: not unplayed.exists(), "every bot to play", 400)
    Ladder.objects.update(is_open=False)
    unfinished = Match.objects.filter(status__in=["queued", "running"])
    unsettled = Season.objects.filter(fitted_revision__lt=F("revision"))
    # Twice, since a scheduler may have been about to queue one more.
    for _ in range(2):
        eventually(lambda: not (unfinished.exists() or unsettled.exists()), "a quiet site", 400)
        time.sleep(2)


def check_match(match):
    assert match.counted == (match.purpose == "ladder"), match
    replays = [read_replay(document) for document in read_replays(match)]
    assert len(replays) == match.games == match.deals * match.players, match
    in_order = list(product(range(match.players), range(match.deals)))
    assert [(game["rotation"], game["deal"]) for game in match.results] == in_order, match
    for replay, result in zip(replays, match.results, strict=True):
        verify(replay)
        assert (replay.result.ranks, replay.result.faults) == (result["ranks"], []), match


def check_standings(season):
    recomputed = recompute(line.decode() for line in exported_results(season))
    assert [(row.rank, row.bot, row.rating, row.interval, row.games) for row in recomputed] == [
        (e.rank, e.submission.bot.name, e.rating.value, e.rating.interval, e.rating.games)
        for e in ranked(season, standings(season))
    ]


def audit(accepted):
    # Kills can come quicker than a long match ends. Staff would retry one that was set aside.
    set_aside = retry(Match.objects.all())
    let_it_finish()
    judged = Submission.objects.filter(pk__in=accepted, passed=True)
    assert judged.count() == len(accepted)
    assert not Submission.objects.filter(status__in=["rejected", "suspended"]).exists()
    statuses = Counter(Match.objects.values_list("status", flat=True))
    assert set(statuses) <= {"finished", "cancelled"}, statuses
    finished = Match.objects.filter(status="finished")
    for match in finished:
        check_match(match)
    for season in Season.objects.all():
        check_standings(season)
    clear_cancelled()
    folders = (f"matches/{name}" for name in default_storage.listdir("matches")[0])
    stored = {
        f"{folder}/{name}"
        for folder in folders
        for name in default_storage.listdir(folder)[1]
        if name.endswith(".gz")
    }
    return {
        "uploads": len(accepted),
        "set aside, and retried": set_aside,
        "matches": finished.count(),
        "stopped, and went on": finished.filter(paused_attempt__gt=0).count(),
        "stray files": len(stored - {name for match in finished for name in file_names(match)}),
        **finished.aggregate(replays=Sum("games"), void_attempts=Sum("failures")),
    }


if __name__ == "__main__":
    print(json.dumps(audit([int(pk) for pk in sys.argv[1:]])))
