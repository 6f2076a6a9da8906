"""A real site on a disk that really fills."""

import re
import signal
import subprocess

import pytest
import requests

from tests.faults.disks import fill, small_disk
from tests.running_site import EXAMPLE_BOT, RunningSite, eventually

PAGES = ["", "status/", "account/", "ladders/melding-snow/", "matches/1/", "metrics", "admin/"]
ROUTES = ["account/", "matches/", "matches/1/", "submissions/", "ladders/melding-snow/standings/"]


def sign_in(site, password):
    browser = requests.Session()
    form = browser.get(f"{site.url}/account/", timeout=60)
    fields = {"username": "ada", "password": password}
    fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    return browser, browser.post(form.url, fields, timeout=60)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "name"),
    [("", "data folder"), ("files", "file store")],
)
@pytest.mark.matrix
def test_reads_go_on_writes_are_refused_and_play_resumes(native, tmp_path, part, name):
    site = RunningSite(tmp_path / "data", "--workers=1", SNOWPIT_LEASE_SECONDS="6")
    with small_disk(site.data / part, 48) as disk:
        said = site.with_only("melding-snow").manage("adduser", "ada", "--staff")
        password, token = re.search(r"password (\S+)", said[-2])[1], said[-1]
        with site:
            browser, signed_in = sign_in(site, password)
            assert signed_in.url.endswith("/account/")
            unused = site.api("tokens/", token, "POST", json={"name": "unused"})["key"]
            waiting = site.upload(token, "waiting")

            def ask(path, key=token, method="GET", **more):
                headers = {"Authorization": f"Token {key}"}
                address = f"{site.url}/{path}"
                return requests.request(method, address, headers=headers, timeout=60, **more)

            def refused_write():
                fill(disk)
                made = ask("api/v1/tokens/", method="POST", json={"name": "one more"})
                assert made.status_code in (201, 503), made.text
                return made.json().get("error")

            ballast = fill(disk)
            if not part:
                # SQLite's log has room of its own for a while.
                refusal = eventually(refused_write, "the database to fill")
                assert (refusal["code"], "disk is full" in refusal["message"]) == (
                    "unavailable",
                    True,
                )
                page = sign_in(site, password)[1]
                assert (page.status_code, "disk is full" in page.text) == (503, True)
                eventually(lambda: fill(disk) and "workers 0.0" in ask("metrics").text, "silence")

            form = {"ladder": "melding-snow", "name": "late"}
            files = {"file": ("bot.py", EXAMPLE_BOT.read_bytes())}
            upload = ask("api/v1/submissions/", method="POST", data=form, files=files)
            assert (upload.status_code, "disk is full" in upload.text) == (503, True)
            for route in ROUTES:
                assert ask(f"api/v1/{route}", unused).status_code == 200, route
            for page in PAGES:
                assert browser.get(f"{site.url}/{page}", timeout=60).status_code == 200, page
            problem = f"The disk of the {name} is full."
            assert ask("healthz").text == f"degraded: {problem}\n"
            assert [ask(each).status_code for each in ("healthz", "healthz?strict")] == [200, 503]
            assert problem in ask("status/").text
            assert f'snowpit_problem{{reason="{problem}"}} 1.0' in ask("metrics", unused).text

            ballast.unlink()
            for submission in (waiting, site.upload(token, "late")):
                assert site.verdict(submission, token)["status"] == "active"
            eventually(lambda: ask("healthz?strict").text == "ok\n", "good health")
            assert "snowpit_matches_set_aside 0.0" in ask("metrics").text


STALLING = """
import sys, time
from django.core.management import call_command
from snowpit.maintenance import backup, drafts
if {named}:
    drafts._open_nameless = lambda folder: None
backup._file_names = lambda: print("half way", flush=True) or time.sleep(120)
call_command("backup", "backups/site.zip")
"""


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    site = RunningSite(tmp_path_factory.mktemp("backed-up") / "data")
    site.manage("prepare")
    return site


@pytest.mark.parametrize(
    ("how", "named"), [(signal.SIGKILL, False), (signal.SIGINT, True), (signal.SIGTERM, True)]
)
def test_an_interrupted_backup_leaves_only_the_last_good_one(prepared, tmp_path, how, named):
    (tmp_path / "backups").mkdir()
    (earlier := tmp_path / "backups" / "site.zip").write_text("yesterday's")
    command = [*prepared.command, "manage", "shell", "-v0", "-c", STALLING.format(named=named)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=prepared.environment, cwd=tmp_path, **pipes) as backup:
        assert backup.stdout.readline() == "half way\n"
        backup.send_signal(how)
        assert ("was interrupted" in backup.stderr.read()) == (how != signal.SIGKILL)
    assert backup.returncode != 0
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_text() == "yesterday's"


def test_a_backup_that_runs_out_of_room_says_so_and_leaves_nothing(prepared, tmp_path):
    with small_disk(tmp_path / "backups", 1) as disk:
        ballast = fill(disk)
        done = prepared.run("manage", "backup", disk / "site.zip")
        _site, cause = done.stderr.splitlines()
        assert re.fullmatch("Could not write the backup .* No space left on device", cause)
        assert list(disk.iterdir()) == [ballast]
        ballast.unlink()
        prepared.manage("backup", disk / "site.zip")
        assert [(each.name, each.stat().st_mode & 0o777) for each in disk.iterdir()] == [
            ("site.zip", 0o600)
        ]
