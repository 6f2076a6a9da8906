import json
import zipfile

import pytest

from arena.games import find_game
from arena.house import master
from tests.platform.playing import LAST_MOVE
from tests.released import RELEASES
from tests.running_site import RunningSite, eventually
from tests.servers import PostgreSQL

# PostgreSQL's text cannot hold the last character.
DRAFT = {"bot.py": "# ☃ \0"}
START_A_DRAFT = f"""
from snowpit.workbench.drafts import start_from_files
ada, ladder = User.objects.get(username="ada"), Ladder.objects.get(slug="melding-snow")
start_from_files(ada, ladder, {DRAFT!r}, None)
"""


@pytest.fixture(scope="module")
def original(native, tmp_path_factory):
    """A site that has been backed up in mid-play, and has played on since."""
    folder = tmp_path_factory.mktemp("original")
    with RunningSite(folder / "data", "--workers=1").with_only("melding-snow") as site:
        site.token = site.add_user("ada")
        site.submission = site.verdict(site.upload(site.token, "snowplough"), site.token)
        eventually(lambda: site.games_of("snowplough"), "rated games")
        site.manage("shell", "-c", START_A_DRAFT)
        sent = {"data": {"ladder": "melding-snow"}, "files": {"file": ("bot.py", LAST_MOVE)}}
        site.practice = f"runs/{site.api('runs/', site.token, 'POST', **sent)['id']}/"
        eventually(lambda: site.api(site.practice, site.token)["status"] == "finished", "a run")
        site.reviews = []
        if master.is_built(find_game("melding-snow")):
            review = f"matches/{site.api(site.practice, site.token)['match']}/reviews/0/"
            eventually(lambda: site.api(review, site.token, "POST")["findings"], "a review")
            site.reviews.append(review)
        site.backup = folder / "backup.zip"
        assert site.run("manage", "backup", site.backup).returncode == 0
    site.options = ["--workers=0"]
    with site:
        yield site


def recomputed(site, lines, path):
    path.write_text("\n".join(lines))
    return json.loads(site.run("standings", path, "--json").stdout)["standings"]


def check_restored(original, restored, tmp_path):
    done = restored.run("manage", "restore", original.backup)
    assert done.returncode == 0, done.stderr
    with restored:
        submission = f"submissions/{original.submission['id']}/"
        assert restored.api(submission, original.token) == original.submission
        replay = f"matches/{restored.api(original.practice, original.token)['match']}/replays/0/"
        assert restored.api(replay, original.token) == original.api(replay, original.token)
        for review in original.reviews:
            assert restored.api(review, original.token) == original.api(review, original.token)

        heading, *results = restored.get("ladders/melding-snow/results/").text.splitlines()
        assert set(results) <= set(original.get("ladders/melding-snow/results/").text.splitlines())
        table = recomputed(restored, [heading, *results], tmp_path / "results.jsonl")
        assert "snowplough" in [row["bot"] for row in table if row["games"]]

        def published():
            return [{name: row[name] for name in table[0]} for row in restored.standings()]

        eventually(lambda: published() == table, "the standings that those results give")
        for match in restored.api("matches/?status=finished", original.token)["results"]:
            route = f"matches/{match['id']}/"
            there, here = (site.api(route, original.token) for site in (original, restored))
            assert here | {"replays": len(here["replays"])} == there | {"replays": there["games"]}
            last = f"{route}replays/{match['games'] - 1}/"
            assert restored.api(last, original.token) == original.api(last, original.token)
    # With a worker, the restored bot builds from its restored source and plays on.
    restored.options = ["--workers=1"]
    with restored:
        games = restored.games_of("snowplough")
        restored.upload(restored.add_user("bob"), "sledge")
        eventually(lambda: restored.games_of("snowplough") > games, "more games")


@pytest.mark.matrix
def test_a_backup_taken_during_play_is_restored_whole(original, tmp_path):
    check_restored(original, RunningSite(tmp_path / "restored", "--workers=0"), tmp_path)


@pytest.mark.matrix
def test_a_backup_taken_during_play_carries_a_site_to_postgresql_and_back(original, tmp_path):
    with PostgreSQL() as database:
        moved = RunningSite(tmp_path / "moved", "--workers=0", **database.environment)
        check_restored(original, moved, tmp_path)
        assert moved.run("manage", "backup", tmp_path / "again.zip").returncode == 0
    back = RunningSite(tmp_path / "back", "--workers=0")
    assert back.run("manage", "restore", tmp_path / "again.zip").returncode == 0
    assert back.manage("shell", "-c", "print(Draft.objects.get().files)")[-1] == repr(DRAFT)
    with back:
        assert back.games_of("snowplough") > 0


def cut_short(backup, path):
    path.write_bytes(backup.read_bytes()[:-100])


def from_the_future(backup, path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", '{"format": 1, "migrations": [["bots", "9999_new"]]}')


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (cut_short, "is not a whole Snowpit backup"),
        (from_the_future, "made by a later release"),
        (lambda backup, path: None, "No such file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, make, said):
    make(RELEASES[0] / "backup.zip", tmp_path / "bad.zip")
    refused = RunningSite(tmp_path / "data").run("manage", "restore", tmp_path / "bad.zip")
    site, cause = refused.stderr.splitlines()
    assert (refused.returncode, site) == (1, f"Making a new site in {tmp_path / 'data'}")
    assert said in cause
    assert not (tmp_path / "data/files").exists()
