import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from snowpit.background.cores import take_a_core
from snowpit.background.worker import MatchWorker
from snowpit.bots.versions import retire
from snowpit.matches import queue, results
from snowpit.matches.files import clear_cancelled, read_replays, write_files
from snowpit.matches.models import Match
from snowpit.matches.playing import play
from snowpit.matches.pruning import prune
from snowpit.matches.results import store_outcome
from snowpit.operations.models import Flag
from tests.platform.playing import house, judged, play_rated, queue_rated, rating_of, upload


@pytest.fixture
def table(ladder):
    return ladder, house(ladder, "greedy"), house(ladder, "random")


def make_due():
    Match.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def stored_files(tmp_path):
    return sorted(path.name for path in (tmp_path / "files/matches").rglob("*.gz"))


def test_a_trial_goes_before_a_backlog_of_ladder_matches(table, ada):
    for _ in range(3):
        queue_rated(*table)
    upload(ada, table[0])
    assert queue.claim("worker", ["python"]).purpose == "trial"


def test_one_owners_burst_of_uploads_does_not_hold_up_anothers(ladder, ada, bob):
    for name in "abc":
        upload(ada, ladder, name)
    upload(bob, ladder)
    sponsors = [queue.claim("worker", ["python"]).sponsor.name for _ in range(4)]
    assert sponsors == ["ada", "bob", "ada", "ada"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_workers_that_race_play_and_count_each_match_once(table, equipment):
    for _ in range(24):
        queue_rated(*table)

    def work(_):
        MatchWorker(equipment).play_waiting_matches()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert set(Match.objects.values_list("status", "attempt")) == {("finished", 1)}
    assert rating_of(table[1]).games == 48


def test_a_lease_that_is_renewed_is_not_swept(table):
    queue_rated(*table)
    match = queue.claim("worker", [])
    make_due()
    assert queue.renew(match)
    queue.free_expired_leases()
    assert queue.claim("another", []) is None


def test_only_the_claim_that_stands_stores_its_result(table, equipment, tmp_path):
    queue_rated(*table)
    stale = queue.claim("frozen", [])
    late = play(stale, equipment, lambda: None)
    make_due()
    queue.free_expired_leases()
    fresh = queue.claim("another", [])
    outcome = play(fresh, equipment, lambda: None)

    assert (fresh.pk, fresh.seed, fresh.results) == (stale.pk, stale.seed, stale.results)
    assert fresh.results
    assert not queue.renew(stale)
    assert [store_outcome(each) for each in (late, outcome, outcome, late)] == [0, 1, 0, 0]
    assert rating_of(table[1]).games == 2
    assert stored_files(tmp_path) == [f"{fresh.pk}-2.replays.jsonl.gz"]


def test_the_result_and_the_ratings_are_stored_together_or_not_at_all(table, worker, monkeypatch):
    real_count = results.count

    def count_then_fail(*arguments):
        real_count(*arguments)
        raise RuntimeError("the power went")

    monkeypatch.setattr(results, "count", count_then_fail)
    match = queue_rated(*table)
    worker.play_one()
    match.refresh_from_db()
    assert (match.status, match.results, rating_of(table[1]).games) == ("queued", [], 0)
    assert not table[0].season.head_to_heads.exists()


def test_a_worker_that_is_stopping_hands_its_match_back_unblamed(table, equipment):
    match = queue_rated(*table)
    MatchWorker(equipment, stopping=lambda: True).play_one()
    match.refresh_from_db()
    assert (match.status, match.failures) == ("queued", 0)


@pytest.mark.slow
def test_a_match_that_keeps_failing_is_set_aside_and_no_bot_is_blamed(
    worker, ladder, ada, monkeypatch
):
    bot = judged(worker, ada, ladder)
    match = queue_rated(ladder, bot, house(ladder, "random"))
    monkeypatch.setattr(results, "count", lambda *_: 1 / 0)
    for _ in range(queue.MOST_FAILURES + 1):
        worker.play_waiting_matches()
        make_due()
    match.refresh_from_db()
    assert (match.status, match.attempt) == ("failed", queue.MOST_FAILURES)
    assert "ZeroDivisionError" in match.error
    assert (rating_of(bot).games, rating_of(bot).faults, playing(bot)) == (0, 0, True)
    assert "bot v1 were void" in Flag.objects.get().text

    monkeypatch.undo()
    assert queue.retry(Match.objects.all()) == 1
    worker.play_waiting_matches()
    assert rating_of(bot).games == 2


def playing(submission):
    submission.refresh_from_db()
    return submission.status == "active"


def test_pruning_takes_the_oldest_replays_and_keeps_every_result(table, worker, settings, tmp_path):
    kept, oldest, newest = (play_rated(worker, *table) for _ in range(3))
    Match.objects.filter(pk=kept.pk).update(keep=True)
    settings.REPLAY_STORE_MB = newest.stored_bytes / 2**20
    prune()
    matches = Match.objects.order_by("pk")
    assert [(len(read_replays(m)), len(m.results)) for m in matches] == [(2, 2), (0, 2), (2, 2)]
    assert f"{oldest.pk}-1.replays.jsonl.gz" not in stored_files(tmp_path)


def test_the_files_of_a_failed_attempt_go_when_its_match_is_cancelled(table, tmp_path):
    queue_rated(*table)
    match = queue.claim("worker", [])
    write_files(match, [], [b"{}"], [])
    queue.fail(match, "The database went away.")
    retire(table[2].bot)
    assert stored_files(tmp_path)
    clear_cancelled()
    assert stored_files(tmp_path) == []


def test_workers_that_look_alike_take_a_core_each_and_then_share(settings, tmp_path):
    settings.DATA, cores = tmp_path, sorted(os.sched_getaffinity(0))
    assert [take_a_core() for _ in range(len(cores) + 1)] == [*cores, cores[0]]
