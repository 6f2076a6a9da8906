"""When our own files or tools are missing or damaged, no bot answers for it."""

import os
import shutil

import pytest
from django.db.models.functions import Now

from arena.languages.python import runtime
from snowpit.background.worker import MatchWorker
from snowpit.bots.cache import cached_keys, folder_of
from snowpit.matches import playing
from snowpit.matches.models import Match
from snowpit.operations.equipment import Equipment
from tests.platform.playing import LAST_MOVE, house, judged, play_rated, queue_rated, upload

pytestmark = pytest.mark.slow

WITH_THE_RULES = f"from arena.games import find_game\nfind_game('melding-snow')\n{LAST_MOVE}"
IN_JAVASCRIPT = """
require("readline").createInterface({input: process.stdin}).on("line", (line) => {
  const turn = JSON.parse(line);
  if (turn.type === "turn") console.log(JSON.stringify({id: turn.id, move: turn.legal[0]}));
});
"""


@pytest.fixture
def rules(native, tmp_path, monkeypatch):
    """The bots' copy of the rules, in a cache of this test's own."""
    monkeypatch.setattr(runtime, "_prepared", {})
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return runtime.prepare(native).library


def age(folder):
    """As systemd does to /tmp: the files go, and the folders stay."""
    for file in list(folder.rglob("*.py*")):
        file.unlink()


def zero(folder):
    for file in folder.rglob("*.py*"):
        file.write_bytes(bytes(file.stat().st_size))


def play_again(worker):
    Match.objects.filter(status="queued").update(due_at=Now())
    worker.play_waiting_matches()


def test_rules_that_were_aged_away_are_made_again(worker, ladder, ada, rules):
    age(rules)
    assert judged(worker, ada, ladder, source=WITH_THE_RULES).status == "active"
    assert Match.objects.get().failures == 0


@pytest.mark.parametrize("damage", [age, zero])
def test_rules_that_are_damaged_in_a_match_void_it(worker, ladder, ada, rules, monkeypatch, damage):
    bot = judged(worker, ada, ladder, source=WITH_THE_RULES)
    play_match, harms = playing.play_match, [damage]

    def harm_once(*arguments):
        while harms:
            harms.pop()(rules / "rules")
        return play_match(*arguments)

    monkeypatch.setattr(playing, "play_match", harm_once)
    match = play_rated(worker, ladder, bot, house(ladder, "random"))
    assert (match.failures, match.seats.get(submission=bot).faults) == (1, 0)
    assert "Our own files" in match.error


def test_a_damaged_copy_of_a_bot_is_fetched_again(worker, ladder, ada):
    bot = judged(worker, ada, ladder, source=f"# to be damaged\n{LAST_MOVE}")
    [key] = [key for key in cached_keys() if key.startswith(bot.archive)]
    zero(folder_of(key))
    match = play_rated(worker, ladder, bot, house(ladder, "random"))
    assert (match.failures, match.seats.get(submission=bot).faults) == (1, 0)


@pytest.mark.parametrize("in_its_place", ["/bin/false", None], ids=["damaged", "missing"])
def test_a_broken_tool_holds_up_its_language_until_it_is_mended(
    db, equipment, ladder, ada, bob, tmp_path, monkeypatch, client, in_its_place
):
    worker = MatchWorker(Equipment(equipment.sandbox, equipment.languages))
    worker.report()
    old = judged(worker, ada, ladder, "old", IN_JAVASCRIPT, "bot.js")
    rated = queue_rated(ladder, old, house(ladder, "random"))
    (tools := tmp_path / "tools/bin").mkdir(parents=True)
    if in_its_place:
        shutil.copy(in_its_place, tools / "node")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", os.fspath(tools))
        first = upload(ada, ladder, "first", f"{IN_JAVASCRIPT}// 1", "bot.js")
        play_again(worker)
        worker.report()
        assert "tools for javascript have broken" in client.get("/healthz").text
        second = upload(ada, ladder, "second", f"{IN_JAVASCRIPT}// 2", "bot.js")
        assert judged(worker, bob, ladder).status == "active"
        worker.retry_languages()
        play_again(worker)
        assert Match.objects.filter(status="queued").count() == 3

    worker.retry_languages()
    worker.report()
    play_again(worker)
    for each in (first, second, rated):
        each.refresh_from_db()
    assert (first.status, second.status, rated.status) == ("active", "active", "finished")
    assert rated.seats.get(submission=old).faults == 0
    assert client.get("/healthz").text.strip() == "ok"
