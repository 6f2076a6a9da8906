"""`check` and `submit`, with a real site that differs from the author's machine."""

import socket
from pathlib import Path

import pytest

from snowpit.client import credentials
from tests.cli.kit import ECHOES, called, refusal
from tests.running_site import RunningSite
from tests.services import program

LANGUAGES = """
[python]
packages = ["psutil", "snow-maths"]

[perl]
title = "Perl"
suffixes = [".pl"]
entries = ["bot.pl"]
version = ["perl", "-e", "printf '%vd', $^V"]
run = ["perl", "{entry}"]
reads = ["/usr/share/perl", "/usr/share/perl5"]
sample = 'print 6 * 7, "\\n";'
"""
PERL = r"""
$| = 1;
while (<STDIN>) {
    next unless /"type":"turn"/;
    my ($id) = /"id":(\d+)/;
    my ($move) = /"legal":\["([^"]+)"/;
    print qq({"id":$id,"move":"$move"}\n);
}
"""
ONLY_ON_THE_SITE = {
    "drifts.py": "",
    "snow_maths-1.0.dist-info/METADATA": "Name: snow-maths\nVersion: 1.0\n",
    "snow_maths-1.0.dist-info/RECORD": "drifts.py,,\n",
}
LADDERS = """
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
table = dict(game="avalanche", players=2, variant="standard")
save_ladder(Ladder(slug="small", title="Small", memory_mb=64, **table))
"""


@pytest.fixture(scope="module")
def site(native, tmp_path_factory):
    program("perl", "perl")
    folder = tmp_path_factory.mktemp("site")
    (folder / "languages.toml").write_text(LANGUAGES)
    for name, text in ONLY_ON_THE_SITE.items():
        (folder / "packages" / name).parent.mkdir(exist_ok=True)
        (folder / "packages" / name).write_text(text)
    site = RunningSite(
        folder / "data",
        "--workers=1",
        PYTHONPATH=str(folder / "packages"),
        SNOWPIT_LANGUAGES=str(folder / "languages.toml"),
        SNOWPIT_OFFERED_LANGUAGES="python,perl",
        SNOWPIT_UPLOAD_FILES="10",
    )
    site.with_only("avalanche").manage("shell", "-c", LADDERS)
    site.token = site.add_user("ada")
    with site:
        yield site


@pytest.fixture(autouse=True)
def logged_in(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SNOWPIT_CONFIG", str(tmp_path / "config"))
    credentials.remember(site.url, site.token)
    Path("mine").mkdir()


def test_a_language_that_only_the_site_has_is_left_to_the_site(snowpit):
    Path("mine/bot.pl").write_text(PERL)
    Path("mine/helper.pl").write_text("1;")
    said = snowpit("check", "avalanche", "mine").stdout
    assert said.startswith("Not tried: ")
    assert 'taken as Perl, with the entry point "bot.pl"' in said
    assert snowpit("submit", "small", "mine").stdout.startswith("Accepted: mine")
    assert "no entry point" in snowpit("check", "avalanche", "mine", "--offline", status=1).stdout


def test_a_folder_with_no_bot_gets_the_sites_own_verdict(site):
    Path("mine/notes.md").write_text("Snow")
    said = called("submit", "small", "mine", "--name", "notes", status=1).stdout
    assert site.url in said
    assert "bot.pl" in said


def test_a_language_that_the_site_lacks_is_rejected(snowpit):
    Path("mine/bot.c").write_text("int main(void) {}")
    said = snowpit("check", "avalanche", "mine", status=1).stdout
    assert "The site does not run that language. It offers Python, Perl." in said


def test_a_package_that_the_site_allows_may_be_imported(snowpit):
    Path("mine/bot.py").write_text(f"import psutil\n{ECHOES}")
    assert snowpit("check", "avalanche", "mine").stdout.startswith("Accepted")
    assert "No module named" in snowpit("check", "avalanche", "mine", "--offline", status=1).stdout


@pytest.mark.parametrize("code", ["import drifts", "def late():\n    import drifts\nlate()"])
def test_a_package_that_only_the_site_has_is_left_to_the_site(snowpit, code):
    Path("mine/bot.py").write_text(f"{code}\n{ECHOES}")
    said = snowpit("check", "avalanche", "mine").stdout
    assert said.startswith("Not tried: ")
    assert "run `pip install snow-maths`" in said
    assert called("submit", "small", "mine", "--name", "sums").stdout.startswith("Accepted")


def test_a_package_that_neither_has_is_rejected(snowpit):
    Path("mine/bot.py").write_text(f"import torch\n{ECHOES}")
    done = snowpit("check", "avalanche", "mine", status=1)
    assert "On the site, bots may also import snow-maths." in done.stderr


def test_the_ladders_table_and_memory_are_used(snowpit):
    Path("mine/bot.py").write_text(f"table = b'x' * (100 << 20)\n{ECHOES}")
    usual = snowpit("check", "avalanche", "mine")
    assert (
        "on the ladder avalanche. For a ladder of your choice, add --ladder small" in usual.stderr
    )
    assert "64 MiB" in snowpit("check", "avalanche", "mine", "--ladder", "small", status=1).stdout
    Path("mine/bot.py").write_text(ECHOES)
    assert "played 4 trial" in snowpit("check", "avalanche", "mine", "--ladder", "small").stdout


@pytest.mark.parametrize("command", ["check", "submit"])
def test_the_sites_limit_on_files_is_used(command):
    for number in range(11):
        Path(f"mine/{number}.py").touch()
    assert "limit of 10 files" in called(command, "avalanche", "mine", status=1).stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--ladder absent", "has no ladder 'absent'"),
        ("--ladder melding-snow", "is for 'melding-snow', and not for avalanche"),
        ("--ladder small --offline", "cannot go with"),
    ],
)
def test_a_wrong_ladder_is_named(options, words):
    assert words in refusal("check", "avalanche", "mine", *options.split(), status=2)


def test_a_check_goes_on_when_the_site_is_down(snowpit):
    Path("mine/bot.py").write_text(ECHOES)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        credentials.remember(address := f"http://127.0.0.1:{unheard.getsockname()[1]}", "token")
        done = snowpit("check", "avalanche", "mine")
        assert "Cannot reach" in refusal("check", "avalanche", "mine", "--site", address, status=1)
    assert done.stdout.startswith("Accepted")
    assert "this check has the usual limits" in done.stderr
