"""The author's commands, and the tutorial, against one real site."""

import json
import re
import shlex
import sqlite3
import stat
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from snowpit.client import credentials
from tests.cli.kit import ECHOES, called, refusal, timeless
from tests.running_site import RunningSite, eventually
from tests.uploads import write_folder

TUTORIAL = Path(__file__).parents[2] / "docs" / "local-tutorial.md"


# Its matches are the costly ones, and show nothing here.
BENCH_THE_SEARCH = """
UPDATE ratings_entry SET listed = false WHERE submission_id IN (
    SELECT version.id FROM bots_submission version JOIN bots_bot bot ON bot.id = version.bot_id
    WHERE bot.name = 'house:search'
)
"""


def open_only(site, slug):
    """Ladders are otherwise kept closed, or the site would play on and on."""
    [database] = site.data.glob("*.sqlite3")
    with closing(sqlite3.connect(database, timeout=60)) as connection, connection:
        connection.execute("UPDATE ladders_ladder SET is_open = (slug = ?)", [slug])
        connection.execute(BENCH_THE_SEARCH)


@contextmanager
def taking_uploads(site):
    open_only(site, "avalanche")
    try:
        yield
    finally:
        open_only(site, "")


@pytest.fixture(scope="module")
def site(native, tmp_path_factory):
    data = tmp_path_factory.mktemp("site") / "data"
    with RunningSite(data, "--workers", "1", SNOWPIT_SANDBOX="native") as running:
        open_only(running, "")
        running.token = running.add_user("ada")
        yield running


@pytest.fixture(scope="module")
def trial(site):
    """The address of the trial match of a bot called `echoes`."""
    with taking_uploads(site):
        upload = site.upload(site.token, "echoes", ECHOES.encode(), "avalanche")
        assert site.verdict(upload, site.token)["status"] == "active"
    [match] = site.api(f"matches/?submission={upload['id']}&purpose=trial", site.token)["results"]
    return f"{site.url}/matches/{match['id']}/"


@pytest.fixture(autouse=True)
def logged_in(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SNOWPIT_CONFIG", str(tmp_path / "config"))
    for variable in ("SNOWPIT_SITE", "SNOWPIT_TOKEN"):
        monkeypatch.delenv(variable, raising=False)
    credentials.remember(site.url, site.token)


def test_the_tutorial_works_as_written(site, snowpit):
    credentials.remember(site.url, None)
    said = {}
    for kind, text in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", TUTORIAL.read_text()):
        if kind == "python":
            Path(text.splitlines()[0].removeprefix("# ")).write_text(text)
        elif kind == "text":
            assert timeless(text) in timeless(list(said.values())[-1])
        else:
            for line in text.replace("http://127.0.0.1:8000", site.url).splitlines():
                said[line] = as_a_reader(site, snowpit, shlex.split(line, comments=True)[1:])
    assert any("hoarder is stronger than house:greedy" in each for each in said.values())
    assert re.search(r"avalanche +hoarder +\S+ +1 +active +(\d+|-) +\d+", said["snowpit status"])


def as_a_reader(site, snowpit, arguments):
    if arguments[0] != "submit":
        return snowpit(*arguments, typed=site.token if "login" in arguments else "1\n" * 500).stdout
    with taking_uploads(site):
        said = snowpit(*arguments).stdout
        eventually(lambda: site.games_of("hoarder", "avalanche"), "its first rated games")
    return said


def test_login_keeps_the_token_private_and_can_forget_it(site, snowpit, portable):
    credentials.logins_file().chmod(0o644)
    said = snowpit("login", site.url.removeprefix("http://"), typed=f"\ufeff{site.token}\r\n")
    assert f"Logged in to {site.url} as ada" in said.stdout
    assert stat.S_IMODE(credentials.logins_file().stat().st_mode) == 0o600
    called("login", site.url, "--forget")
    assert site.token not in credentials.logins_file().read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_token_and_the_logins_are_read_as_powershell_saves_them(site, encoding):
    called("login", site.url, typed=f"{site.token}\r\n".encode(encoding))
    logins = credentials.logins_file()
    logins.write_text(logins.read_text(), encoding)
    assert credentials.chosen_site(site.url).token == site.token


def test_a_revoked_token_is_named_and_never_kept(site, monkeypatch):
    made = site.api("tokens/", site.token, "POST", json={"name": "brief"})
    monkeypatch.setenv("SNOWPIT_TOKEN", made["key"])
    called("status")
    newest = site.api("tokens/", site.token)["results"][0]
    site.get(f"tokens/{newest['id']}/", site.token, "DELETE")
    assert "may have been revoked" in refusal("status", status=1)
    assert "may have been revoked" in refusal("login", site.url, typed=made["key"], status=1)
    assert made["key"] not in credentials.logins_file().read_text()


def test_a_bot_that_will_not_start_is_rejected_and_can_be_looked_into(site, snowpit, portable):
    Path("broken/.git").mkdir(parents=True)
    Path("broken/.git/HEAD").write_text("ref")
    Path("broken/bot.py").write_text("raise ValueError('no snow')")
    with taking_uploads(site):
        said = snowpit("submit", "avalanche", "broken", status=1).stdout
    assert said.startswith("Rejected: broken, version 1, cannot play.")
    assert "ValueError: no snow" in said
    assert re.search(r"(?s)broken +\S+ +1 +rejected.*no snow", snowpit("status", "broken").stdout)
    logs = snowpit("logs", "broken", "--faults").stdout
    assert re.search(r"(?s)no snow.*fault: crash", logs)
    game = re.search(r"http\S+", logs)[0]
    assert "where it faulted (crash)" in snowpit("debug", "avalanche", "broken", game).stdout


def test_a_team_takes_over_a_name_that_its_member_has_used(site, monkeypatch):
    monkeypatch.setenv("SNOWPIT_TOKEN", token := site.add_user("bob"))
    site.api("teams/", token, "POST", json={"name": "The Flurry"})
    Path("drift.py").write_text(ECHOES)
    assert "Yours: The Flurry." in refusal("submit", "avalanche", "--team", "Sleet", status=2)
    with taking_uploads(site):
        own = site.upload(token, "drift", b"%PDF-", "avalanche")
        said = called("submit", "avalanche", "drift.py", "--team", "the flurry").stdout
    assert said.startswith("Accepted: drift, version 1, is active")
    bots = site.api("bots/?mine=true", token)["results"]
    assert [bot["owner"] for bot in bots] == ["The Flurry", own["owner"]]
    assert re.search(r"avalanche +drift +The Flurry +1 +active", called("status", "drift").stdout)


def test_debug_feeds_a_bot_exactly_what_its_process_got(trial, snowpit, portable):
    Path("bot.py").write_text(ECHOES)

    def verdicts(address):
        said = snowpit("debug", "avalanche", "bot.py", address).stdout
        assert re.search(r"(?s)note at step \d+: heard\n.*When it was played, it used", said)
        return re.findall(r"(?m)^(?:Game|Step) .*", said)

    whole = verdicts(trial)
    assert len(whole) == 6
    assert all(re.fullmatch(r"Game \d, seat \d: none of \d+ moves differ.", line) for line in whole)
    second_of_a_process = verdicts(f"{trial}games/3/")
    assert second_of_a_process == [whole[3]]


def test_logs_show_notes_to_their_owner_alone(site, trial):
    assert called("logs", trial).stdout.count("--- echoes") == 6
    assert "note: heard" in called("logs", f"{trial.removeprefix('http://')}games/2").stdout
    assert "made no fault" in called("logs", trial, "--faults").stdout
    credentials.remember(site.url, None)
    assert "that you may see" in refusal("logs", trial, status=1)


def test_download_fetches_what_is_missing(site, trial, snowpit, portable):
    assert snowpit("download", "got", "--match", trial).stdout == "Saved 6 replays in got.\n"
    files = sorted(Path("got").iterdir())
    called("verify", *files)
    files[2].unlink()
    assert "1 replay in got, beside 5 already" in called("download", "got", "--match", trial).stdout
    called("download", "all", "--bot", "ECHOES", "--matches", 99)
    assert {file.name for file in files} <= {file.name for file in Path("all").iterdir()}
    for file in Path("all").iterdir():
        assert "echoes" in [player["name"] for player in json.loads(file.read_text())["players"]]


def test_anyone_downloads_a_public_bots_games_and_only_its_owner_its_notes(site, trial):
    called("download", "own", "--match", trial, "--private")
    called("view", next(Path("own").glob("*.json")), "--save", "game.html")
    assert '"heard"' in Path("game.html").read_text()
    credentials.remember(site.url, None)
    public = ("download", "public", "--site", site.url, "--ladder", "avalanche", "--matches", 1)
    for wanted in (("--bot", "House:Greedy"), ("--above", 1400)):
        assert "Saved" in called(*public, *wanted).stdout
    files = list(Path("public").iterdir())
    assert files
    assert all("house:greedy" in file.read_text() for file in files)
    assert "rated above 9000. The best has" in refusal(*public, "--above", 9000, status=1)
    assert "no bot of bo's called" in refusal(*public, "--bot", "echoes", "--owner", "bo", status=2)


def test_a_folder_is_submitted_with_other_values_and_the_site_sends_them(site, snowpit):
    toml = "[parameters]\ncare = {value = 0.3, min = 0, max = 1}\ndepth = 5\n"
    write_folder(Path("tuned"), {"bot.py": f"print(input())\n{ECHOES}", "bot.toml": toml})
    with taking_uploads(site):
        snowpit("submit", "avalanche", "tuned:care=0.75")
    assert '"parameters":{"care":0.75,"depth":5}}' in called("logs", "tuned").stdout
    assert Path("tuned/bot.toml").read_text() == toml


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("submit melding-snow bot.py", 1, "is closed, and takes no uploads"),
        ("submit chess bot.py", 1, "There is no ladder 'chess'"),
        ("submit avalanche huge.zip", 1, "past this site's limit of 50 MB"),
        ("status nobody", 2, "You have no bot called 'nobody'"),
        ("download got --ladder ../account", 1, "There is no ladder"),
        ("download got --above 1500 --bot echoes", 2, "A rating belongs to a ladder"),
        (
            "download got --bot house:random",
            2,
            "Several bots are called house:random. Add --ladder",
        ),
        ("submit avalanche bot.py:care=1", 2, "Only a folder can be uploaded with other values"),
        ("download got", 2, "Say which matches"),
        ("logs 987654", 1, "has no match 987654"),
        ("debug melding-snow bot.py {trial}", 1, "a replay of 'avalanche', not of melding-snow"),
        ("debug avalanche bot.py {trial}games/6/", 1, "only the games 0 to 5"),
        ("debug avalanche bot.py {trial} --stop 3", 2, "A step belongs to one game"),
        ("debug avalanche bot.py {site}/ladders/", 2, "not a match's address"),
    ],
)
def test_bad_input_gets_one_sentence(site, trial, command, status, words):
    Path("bot.py").write_text(ECHOES)
    with Path("huge.zip").open("wb") as sparse:
        sparse.truncate(2**30)
    assert words in refusal(*command.format(trial=trial, site=site.url).split(), status=status)


def test_a_folder_is_not_packed_with_a_wrong_file_of_languages(monkeypatch):
    monkeypatch.setenv("SNOWPIT_LANGUAGES", "absent.toml")
    Path("bot.py").write_text(ECHOES)
    assert "Cannot read the languages in absent.toml" in refusal("submit", "avalanche", status=1)
