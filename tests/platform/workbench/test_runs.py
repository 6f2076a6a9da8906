"""Practice runs: what they play, what they tell, and what they cost."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from arena import languages
from snowpit.bots.models import Submission
from snowpit.bots.quotas import quotas
from snowpit.matches import queue, shares
from snowpit.matches.files import read_replays
from snowpit.matches.models import Match
from snowpit.matches.pausing import pause
from snowpit.matches.playing import play
from snowpit.matches.pruning import prunable_bytes
from snowpit.matches.stints import Stint
from snowpit.workbench import pruning
from snowpit.workbench.models import Run
from tests.platform.playing import FIRST_MOVE, LAST_MOVE, house, queue_rated, upload
from tests.platform.workbench.bench import Tab, refusal, started

ECHO = """\
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        print(line, end="", file=sys.stderr, flush=True)
        print(json.dumps({"id": turn["id"], "move": turn["legal"][-1]}), flush=True)
"""


@pytest.fixture
def tab(ada, ladder):
    return Tab.on_new_draft(ada, ladder)


def posted(client, source=LAST_MOVE, **more):
    file = ContentFile(source.encode(), "bot.py")
    return client.post("/api/v1/runs/", {"ladder": "duel", "file": file, **more})


def claim():
    return queue.claim("worker", ["python"])


def test_a_run_through_the_api(api, worker, ada, ladder):
    client = api(ada)
    run = posted(client, games=3, opponents="house:random").json()
    assert run["status"] == "queued"
    worker.play_waiting_matches()
    run = client.get(f"/api/v1/runs/{run['id']}/").json()
    assert (run["status"], run["reason"]) == ("finished", None)
    match = client.get(f"/api/v1/matches/{run['match']}/").json()
    assert (match["games"], match["seats"][1]["bot"]) == (3, "house:random")
    assert len(client.get(f"/api/v1/matches/{run['match']}/seats/0/records/").json()) == 3

    again = posted(client, repeat=run["match"], opponents="house:random").json()
    worker.play_waiting_matches()
    assert client.get(f"/api/v1/matches/{again['match']}/").json()["results"] == match["results"]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"games": 0}, "games"),
        ({"games": 129}, "1 to 128 games"),
        ({"opponents": "house:nobody"}, "Choose house:random"),
        ({"opponents": "house:random,house:greedy"}, "choose one opponent"),
        ({"opponents": "9" * 30}, "cannot be played"),
        ({"repeat": 999}, "Play a new deal"),
        ({"game": 5}, "did you mean `games`"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(api, ada, ladder, given, said):
    assert said in refusal(posted(api(ada), **given))
    assert not Run.objects.exists()


def test_each_move_has_what_the_bot_printed_and_the_very_message_it_was_sent(tab, worker):
    game = tab.game(tab.run(worker, ECHO, games=4), 1)
    prints = game["record"]["prints"]
    assert list(prints) == list(game["sent"]) == list(map(str, game["record"]["steps"]))
    assert all(prints[step].startswith(sent[:2000]) for step, sent in game["sent"].items())


def test_a_crash_ends_the_run_and_marks_its_line(tab, worker):
    files = {"bot.py": "from arena.bot import run\nimport brain\nrun(brain.choose)\n"}
    files["brain.py"] = "def choose(turn):\n    return 1 / 0\n"
    tab.save(files)
    report = tab.run(worker, files, games=20)
    assert (report["games"], report["worst"][0]["fault"]) == (1, "crash")
    assert [tuple(mark.values()) for mark in tab.game(report)["marks"]] == [
        ("brain.py", 2, "ZeroDivisionError: division by zero"),
        ("bot.py", 3, "ZeroDivisionError: division by zero"),
    ]


def test_the_same_deal_again_finds_the_first_move_that_changed(tab, worker):
    again = {"match": tab.run(worker, games=6)["match"], "game": 4}
    assert tab.game(tab.run(worker, again=again))["before"]["change"] is None
    game = tab.game(tab.run(worker, FIRST_MOVE, again=again))
    change = game["before"]["change"]
    assert (change["step"], change["seat"]) == (game["record"]["steps"][0], game["seat"])
    assert change["was"] != change["now"]


@pytest.mark.slow
def test_a_score_stands_beside_the_last_one_against_the_same_opponents(tab, worker):
    first = tab.run(worker, games=8)
    assert "previous" not in first["score"]
    assert "previous" not in tab.run(worker, games=8, opponents=["house:random"])["score"]
    score = tab.run(worker, again={"match": first["match"]})["score"]
    assert score["previous"] == score["now"] == first["score"]["now"]
    assert score["same_deals"]
    assert score["gain"]["low"] < score["gain"]["mean"] == 0 < score["gain"]["high"]
    assert not tab.run(worker, games=8)["score"]["same_deals"]


@pytest.mark.slow
def test_nothing_is_built_twice(tab, worker, monkeypatch, tmp_path):
    built, build = [], languages.build
    monkeypatch.setattr(languages, "build", lambda *what: built.append(what) or build(*what))
    source = f"{LAST_MOVE}# {tmp_path}\n"
    tab.save(source)
    reports = [tab.run(worker, each) for each in (source, "def (", source, "def (")]
    tab.submit()
    worker.play_waiting_matches()
    assert [report["status"] for report in reports] == ["finished", "rejected"] * 2
    assert reports[1]["marks"] == reports[3]["marks"] != []
    assert Submission.objects.get(bot__name="bot").status == "active"
    assert len(built) == 2


def test_a_run_that_gives_way_goes_on_with_the_same_games(tab, worker, equipment):
    whole = Match.objects.get(pk=tab.run(worker, games=5)["match"])
    tab.start(again={"match": whole.pk})
    match = claim()
    pause(match, play(match, equipment, lambda: None, lambda _: True).progress)
    worker.play_waiting_matches()
    match.refresh_from_db()
    assert (match.attempt, match.results) == (2, whole.results)


def test_a_short_run_goes_first_however_much_its_owners_bots_have_played(ada, bob, ladder):
    rated = queue_rated(ladder, house(ladder, "random"), house(ladder, "greedy"))
    stint = Stint(claim(), ["python"])
    trial = upload(bob, ladder).seats.get().match
    shares.charge(shares.share_key(ada.owner_id), 500)
    run = started(ada, ladder)
    assert stint.should_give_way(0)
    queue.release(Match.objects.get(pk=rated.pk))
    assert list(iter(claim, None)) == [run.match, trial, rated]


def test_someone_who_has_run_much_lately_waits_their_turn(ada, bob, ladder):
    for key in (shares.share_key(ada.owner_id), shares.practice_key(ada.owner_id)):
        shares.charge(key, 100)
    run = started(ada, ladder)
    rated = queue_rated(ladder, house(ladder, "random"), house(ladder, "greedy"))
    assert list(iter(claim, None)) == [rated, run.match]


def test_one_persons_runs_hold_one_worker_and_only_three_may_wait(api, ada, bob, ladder):
    first, *_ = (started(ada, ladder) for _ in range(3))
    refused = posted(api(ada))
    assert "Try again" in refusal(refused, 429)
    assert refused["Retry-After"]
    bobs = started(bob, ladder)
    assert list(iter(claim, None)) == [first.match, bobs.match]


def test_a_new_run_of_a_draft_takes_the_place_of_the_last(tab):
    tab.start(games=100)
    stint = Stint(claim(), ["python"])
    assert not stint.should_give_way(0)
    tab.start()
    assert stint.should_give_way(0)
    assert [run.status for run in Run.objects.order_by("pk")] == ["rejected", "queued"]
    tab.post("stop")
    assert claim() is None


def test_running_again_during_a_long_build_takes_no_second_worker(tab, worker, monkeypatch):
    seen = []

    def build(*_):
        if not seen:
            second = tab.start(FIRST_MOVE).json()["id"]
            worker.report()
            wait = tab.client.get(f"/workbench/runs/{second}/?why").json()["wait"]
            seen.extend([claim(), wait["reason"]])

    monkeypatch.setattr(languages, "build", build)
    tab.run(worker, f"{LAST_MOVE}# {uuid4()}")
    assert seen == [None, "The run is waiting for your last one to end."]
    assert [run.status for run in Run.objects.order_by("pk")] == ["rejected", "finished"]


def test_past_a_limit_the_refusal_says_when_to_try_again(api, worker, ada, ladder, settings):
    run = started(ada, ladder)
    worker.play_waiting_matches()
    assert shares.used_lately([key := shares.share_key(ada.owner_id)])[key] > 0
    earlier = timezone.now() - timedelta(hours=23, minutes=30)
    Match.objects.filter(pk=run.match_id).update(quota_seconds=3600, created_at=earlier)
    assert "Try again in 30 minutes" in refusal(posted(api(ada)), 429)

    settings.RUN_MINUTES_PER_DAY, settings.RUNS_PER_HOUR = 61, 0
    assert "practice runs is 0 an hour. Try again in" in refusal(posted(api(ada)), 429)


@pytest.mark.slow
def test_runs_are_on_their_owners_disk_until_they_are_pruned(
    tab, worker, ada, monkeypatch, tmp_path
):
    monkeypatch.setattr(pruning, "RUNS_KEPT", 3)
    drafts_alone = quotas(ada.owner).used_bytes
    reports = [tab.run(worker, f"{LAST_MOVE}# {tmp_path} {n}") for n in range(4)]
    matches = Match.objects.order_by("pk")
    assert [len(read_replays(match)) for match in matches] == [0, 1, 1, 1]
    assert "pruned" in tab.game(reports[0])["error"]["message"]
    assert quotas(ada.owner).used_bytes > drafts_alone + sum(each.stored_bytes for each in matches)
    assert prunable_bytes() == 0

    pruning.prune_runs()
    assert Run.objects.count() == 4
    Run.objects.update(created_at=timezone.now() - timedelta(hours=25))
    pruning.prune_runs()
    assert not Match.objects.exists()
    assert quotas(ada.owner).used_bytes == drafts_alone
    assert [path for path in (tmp_path / "files").rglob("*") if path.is_file()] == []


def test_with_no_worker_the_page_says_so_and_the_run_waits(tab, api, ada):
    assert tab.client.get(f"/workbench/{tab.draft.pk}/").context["no_workers"]
    run = tab.start().json()
    assert (run["status"], run["workers"]) == ("queued", False)
    assert "No worker" in api(ada).get(f"/api/v1/runs/{run['id']}/").json()["wait"]["reason"]
