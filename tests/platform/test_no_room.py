"""A worker that cannot write blames no bot, and sets no match aside."""

import pytest

from arena import languages
from snowpit import disk, store
from snowpit.matches.models import Match
from snowpit.matches.queue import MOST_FAILURES
from tests.faults.disks import fill, small_disk
from tests.platform.playing import house, queue_rated, upload


def make_due():
    Match.objects.update(due_at="2000-01-01T00:00Z")


def test_a_store_that_takes_no_files_is_waited_for_and_reported(worker, ladder, client, tmp_path):
    match = queue_rated(ladder, house(ladder, "greedy"), house(ladder, "random"))
    (tmp_path / "files").write_text("in the way")
    assert worker.play_one()
    make_due()
    worker.report()
    assert not worker.play_one()
    assert client.get("/healthz").text == "degraded: The file store is not taking files.\n"

    (tmp_path / "files").unlink()
    worker.report()
    assert client.get("/healthz").text == "ok\n"
    worker.play_waiting_matches()
    assert Match.objects.get(pk=match.pk).status == "finished"


def test_a_match_that_never_fits_is_never_set_aside(worker, ladder, tmp_path):
    queue_rated(ladder, house(ladder, "greedy"), house(ladder, "random"))
    store.put("matches", b"in the way")
    for _ in range(MOST_FAILURES + 1):
        make_due()
        worker.report()
        assert worker.play_one()
    assert Match.objects.get().status == "queued"


def test_a_disk_that_fills_during_a_build_rejects_no_upload(
    worker, ladder, ada, settings, tmp_path, monkeypatch
):
    submission = upload(ada, ladder, source="int main(void) { return 0; }", filename="bot.c")
    build = languages.build
    with small_disk(tmp_path / "data", 2 * disk.RESERVE_MB) as settings.DATA:
        with monkeypatch.context() as patch:
            patch.setattr(languages, "build", lambda *what: fill(settings.DATA) and build(*what))
            assert worker.play_one()
        submission.refresh_from_db()
        assert submission.status == "pending"
        assert "Rejected" in Match.objects.get().error

        (settings.DATA / "ballast").unlink()
        make_due()
        worker.report()
        worker.play_waiting_matches()
    submission.refresh_from_db()
    assert submission.reason.startswith("Trial game 1")


@pytest.mark.django_db
def test_with_no_worker_the_site_is_up_but_degraded(client):
    answers = [client.get(address) for address in ("/healthz", "/healthz?strict")]
    assert [answer.status_code for answer in answers] == [200, 503]
    assert answers[0].text == "degraded: No worker is running.\n"
