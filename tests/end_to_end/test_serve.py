"""The real server: gunicorn, Celery workers, the scheduler and the sandbox."""

import json
import signal
import socket

import pytest
import requests

from arena.games import game_ids
from tests.processes import still_running
from tests.running_site import RunningSite, eventually


@pytest.fixture(scope="module")
def site(native, tmp_path_factory):
    data = tmp_path_factory.mktemp("site") / "data"
    with RunningSite(data, "--workers=2", SNOWPIT_OFFERED_LANGUAGES="python,c") as site:
        yield site


def test_the_banner_says_where_how_to_sign_in_and_which_sandbox(site):
    assert "as admin, with the password" in site.banner
    assert "Sandbox:  native, for bots in Python, C\n" in site.banner
    assert requests.get(f"{site.url}/healthz", timeout=60).status_code == 200


def test_every_game_has_a_live_ladder(site):
    assert [ladder["slug"] for ladder in site.api("ladders/")["results"]] == game_ids()
    for game in game_ids():
        eventually(lambda game=game: site.games_of("house:greedy", game), f"rated games of {game}")


def test_an_upload_passes_its_trial_climbs_the_ladder_and_leaves_a_true_replay(site, tmp_path):
    token = site.add_user("ada")
    submission = site.upload(token, "snowplough")
    assert submission["status"] == "pending"
    assert site.verdict(submission, token)["status"] == "active"
    eventually(lambda: site.games_of("snowplough"), "the bot's first rated games")

    matches = site.api("matches/?ladder=melding-snow&status=finished")["results"]
    match = next(m for m in matches if "snowplough" in [seat["bot"] for seat in m["seats"]])
    replay = site.api(match["replays"][-1])
    assert "snowplough" in [player["name"] for player in replay["players"]]
    assert replay["result"]["faults"] == []
    (tmp_path / "replay.json").write_text(json.dumps(replay))
    verified = site.run("verify", tmp_path / "replay.json")
    assert verified.returncode == 0, verified.stdout + verified.stderr


def test_a_second_server_on_the_same_data_folder_is_refused(site):
    second = site.run("serve", "--port", "0")
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "already running on the data folder" in second.stderr


def test_a_port_in_use_is_refused_and_no_data_folder_is_made(site, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = site.run("serve", "--port", port, "--data", tmp_path / "data")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert f"Port {port} is already in use" in refused.stderr
    assert not (tmp_path / "data").exists()


def test_a_worker_that_dies_is_replaced(site):
    def workers():
        return set(site.processes("worker"))

    before = workers()
    victim = next(iter(before))
    victim.kill()
    eventually(lambda: len(workers() - {victim}) == len(before), "a new worker")


@pytest.mark.parametrize(
    "how",
    [signal.SIGINT, pytest.param(signal.SIGKILL, marks=pytest.mark.matrix)],
    ids=["Ctrl-C", "SIGKILL"],
)
def test_stopping_leaves_nothing_running_and_the_next_start_carries_on(site, how):
    token = site.add_user(f"user{how:d}")
    submission = site.upload(token, "survivor")
    games, processes = site.games_of("house:greedy"), site.descendants()
    assert site.stop(how) == (0 if how == signal.SIGINT else -how)
    assert "Warning" not in site.output.read_text()
    eventually(lambda: not still_running(processes), "the site's processes to end", seconds=30)

    site.start()
    assert site.games_of("house:greedy") >= games
    assert site.verdict(submission, token)["status"] == "active"
    eventually(lambda: site.games_of("house:greedy") > games, "more games")
