"""What bots take on the disk, and whose limit it comes out of."""

import io
import shutil
import subprocess
import sys
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from snowpit.bots import cache
from snowpit.bots.models import Submission
from snowpit.bots.quotas import quotas
from snowpit.errors import Refused
from snowpit.matches import pruning
from snowpit.matches.files import read_records, read_replays
from snowpit.matches.models import Match, Seat
from snowpit.matches.playing import play
from snowpit.matches.pruning import prunable_bytes, prune, record_bytes
from snowpit.matches.queue import claim
from tests.platform.playing import LAST_MOVE, judged, play_rated, queue_rated, upload

MB = 2**20
TALKATIVE = "import os\n" + LAST_MOVE.replace("[-1]}", '[-1], "note": os.urandom(100).hex()}')
HOLD = """
import fcntl, os, sys
fcntl.flock(os.open(sys.argv[1], os.O_RDONLY), fcntl.LOCK_SH)
print(flush=True)
input()
"""


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | {"bot.py": LAST_MOVE}).items():
            archive.writestr(name, content)
    return {"source": packed.getvalue(), "filename": "bot.zip"}


@pytest.fixture
def cached(settings):
    """Gives the names in a cache that starts empty, and has room for two of `use`'s bots."""
    settings.BOT_CACHE_MB = 2.5
    shutil.rmtree(folder := settings.DATA / "cache" / "bots", ignore_errors=True)
    return lambda: "".join(sorted(bot.name for bot in folder.iterdir()))


def use(keys):
    for key in keys:
        with cache.cached_bot(key, lambda folder: (folder / "data").write_bytes(bytes(MB))):
            pass


def test_the_bot_that_played_longest_ago_leaves_the_cache(cached):
    use("abac")
    assert cached() == "ac"


def test_a_bot_stays_while_another_process_plays_it_and_not_once_that_dies(cached, settings):
    use("a")
    command = [sys.executable, "-c", HOLD, settings.DATA / "cache" / "bots" / "a"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        use("bcd")
        assert cached() == "ad"
        other.kill()
    use("e")
    assert cached() == "de"


def test_a_match_keeps_its_bots_however_small_the_cache(
    cached, settings, worker, equipment, ladder, ada, bob
):
    settings.BOT_CACHE_MB = 0
    table = judged(worker, ada, ladder), judged(worker, bob, ladder, source=TALKATIVE)
    queue_rated(ladder, *table)
    outcome = play(claim("me", equipment.languages), equipment, lambda: cache.trim(0))
    assert [seat.faults for seat in outcome.seats] == [0, 0]
    assert outcome.finished
    cache.tidy()
    assert cached() == ""


@pytest.mark.parametrize(
    "files",
    [{"zeros.bin": bytes(3 * MB)}, {f"data/{number}": "" for number in range(768)}],
    ids=["zeros", "tiny files"],
)
def test_a_version_counts_at_what_it_takes_unpacked(files, ladder, ada, api, settings):
    settings.OWNER_STORAGE_MB = 5
    first = upload(ada, ladder, **zipped(files))
    shown = api(ada).get("/api/v1/account/").json()["quotas"]
    assert shown["stored_bytes"] == first.size < MB / 10
    assert 3 * MB < shown["used_bytes"] < 3.1 * MB
    with pytest.raises(Refused, match=r"take 6\.0 MB, once unpacked and built"):
        upload(ada, ladder, **zipped(files))


def test_a_build_counts_and_those_waiting_past_the_limit_are_not_built(
    cached, worker, ladder, ada, settings, tmp_path
):
    settings.OWNER_STORAGE_MB = 1
    for number in range(2):
        swelling = "".join(f"_{n} = 'x' * 4000 + '{n}'\n" for n in range(400))
        upload(ada, ladder, f"bot{number}", f"{swelling}{LAST_MOVE}#{number}")
    assert quotas(ada.owner).used_bytes < MB / 10
    worker.play_waiting_matches()
    assert quotas(ada.owner).used_bytes > MB
    first, second = Submission.objects.filter(bot__owner=ada.owner).order_by("status")
    assert (first.status, second.status) == ("active", "rejected")
    assert "limit of 1 MB of storage" in second.reason
    assert [each.stat().st_size for each in tmp_path.glob("files/builds/*/*")] == [first.build_size]


def test_a_version_from_before_counts_as_it_did(cached, worker, ladder, ada, settings):
    old = upload(ada, ladder, **zipped({"zeros.bin": bytes(3 * MB)}))
    Submission.objects.update(unpacked_size=0)
    settings.OWNER_STORAGE_MB = 1
    worker.play_waiting_matches()
    assert quotas(ada.owner).used_bytes == old.size
    assert judged(worker, ada, ladder, "next").status == "active"


@pytest.fixture
def matches(worker, ladder, ada, bob):
    """Bob's quiet bot meets Ada's talkative one three times."""
    table = judged(worker, bob, ladder), judged(worker, ada, ladder, source=TALKATIVE)
    return [play_rated(worker, ladder, *table, deals=3) for _ in range(3)]


def kept(matches):
    """For each: how many replays, and how many records by entrant."""
    fresh = Match.objects.filter(pk__in=[match.pk for match in matches]).order_by("pk")
    return [(len(read_replays(m)), *(len(read_records(s)) for s in m.seats.all())) for m in fresh]


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.slow
def test_a_talkative_bot_loses_its_own_oldest_records_and_nothing_else(
    matches, keep, ada, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(pruning, "BATCH", 2)
    Match.objects.update(keep=keep)
    replays = sum(file.stat().st_size for file in tmp_path.glob("files/matches/*/*.replays.*"))
    settings.REPLAY_STORE_MB = replays / MB
    settings.OWNER_RECORDS_MB = matches[-1].seats.get(entrant=1).record_bytes / MB
    room = quotas(ada.owner).used_bytes
    prune()
    assert kept(matches) == [(6, 6, 0), (6, 6, 0), (6, 6, 6)]
    assert quotas(ada.owner).used_bytes == room
    records = tmp_path.glob("files/matches/*/*.entrant*")
    assert sum(file.stat().st_size for file in records) == record_bytes()


@pytest.mark.slow
def test_pages_and_the_api_say_that_a_record_was_pruned(matches, ada, bob, api, client, settings):
    settings.OWNER_RECORDS_MB = record_bytes(bob.owner) / MB
    prune()
    route = f"/api/v1/matches/{matches[0].pk}/"
    assert [seat["records_pruned"] for seat in api(ada).get(route).json()["seats"]] == [False, True]
    assert "pruned" in api(ada).get(f"{route}seats/1/records/0/").json()["error"]["message"]
    for reader, told in [(ada, True), (bob, False)]:
        client.force_login(reader)
        page = client.get(f"/matches/{matches[0].pk}/games/0/").text
        assert ("filled its owner's share" in page) == told


@pytest.mark.slow
def test_records_go_with_their_replays_and_stop_counting(matches, settings, tmp_path):
    settings.REPLAY_STORE_MB = 0
    prune()
    assert (prunable_bytes(), record_bytes()) == (0, 0)
    assert list(tmp_path.glob("files/matches/*/*")) == []
    assert all(seat.records_pruned for seat in Seat.objects.filter(match__in=matches))


@pytest.mark.slow
def test_records_that_no_seat_counts_stay_as_long_as_their_replays(matches, settings):
    Seat.objects.filter(match=matches[0]).update(record_bytes=0)
    settings.OWNER_RECORDS_MB = 0
    prune()
    assert kept(matches) == [(6, 6, 6), (6, 0, 0), (6, 0, 0)]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by its statistics")
def test_pruning_reads_only_what_is_still_stored(db):
    with CaptureQueriesContext(connection) as queries:
        prune()
    plans = [list(connection.cursor().execute(f"EXPLAIN QUERY PLAN {q['sql']}")) for q in queries]
    assert len(plans) == 2
    assert "match_prunable" in str(plans[0])
    assert "COVERING INDEX seat_recorded" in str(plans[1])
