"""What a release stored opens whole, on either database, and its events go on to their end."""

import json
import lzma
import tarfile

import pytest

from tests.released.stored.answers import answer, differences
from tests.released.stored.club import PRIVATE, PUBLIC
from tests.released.stored.site import DeployedSite
from tests.running_site import eventually
from tests.servers import PostgreSQL

UNPLAYED = ("queued", "running")


@pytest.fixture(scope="module")
def kept(release):
    return json.loads(lzma.decompress((release / "answers.json.xz").read_bytes()))


@pytest.fixture
def upgraded(release, tmp_path):
    """The release's data folder, under today's code."""
    with tarfile.open(release / "data.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    site = DeployedSite(tmp_path / "data", "--workers=1")
    site.manage("prepare")
    return site


@pytest.fixture
def postgresql():
    with PostgreSQL() as database:
        yield database.environment


def test_the_data_folder_opens_on_sqlite(native, kept, upgraded):
    with upgraded.web():
        check_answers(upgraded, kept)
    with upgraded:
        check_events_finish(upgraded, kept)


@pytest.mark.matrix
def test_the_data_folder_moves_to_postgresql(native, kept, upgraded, postgresql, tmp_path):
    upgraded.manage("backup", tmp_path / "moving.zip")
    check_restored(DeployedSite(upgraded.data, **postgresql), tmp_path / "moving.zip", kept)


@pytest.mark.matrix
def test_the_backup_restores_to_sqlite(native, release, kept, tmp_path):
    check_restored(DeployedSite(tmp_path / "data"), release / "backup.zip", kept)


def test_the_backup_restores_to_postgresql(native, release, kept, postgresql, tmp_path):
    check_restored(DeployedSite(tmp_path / "data", **postgresql), release / "backup.zip", kept)


def check_restored(site, backup, kept):
    site.manage("restore", backup)
    with site.web():
        check_answers(site, kept)
        with site.scheduler(), site.worker():
            check_events_finish(site, kept)


def check_answers(site, kept):
    accounts = kept["accounts"]
    now = {question: answer(site, accounts, question) for question in kept["api"]}
    found = list(differences(kept["api"], now))
    assert not found, "\n".join(found)

    browser = site.signed_in("organiser", accounts["organiser"]["password"])
    for address, words in kept["pages"].items():
        page = browser.get(site.url + address, timeout=60)
        assert (page.status_code, words in page.text) == (200, True), address

    # Those of a later release's new games would only hold up the worker.
    staff = accounts["organiser"]["token"]
    for ladder in site.rows("ladders/?is_open=true", staff):
        if ladder["slug"] not in (PUBLIC, PRIVATE):
            site.post(f"ladders/{ladder['slug']}/close-season/", staff)


def check_events_finish(site, kept):
    staff, unfinished = kept["accounts"]["organiser"]["token"], kept["unfinished"]

    def then(route):
        return kept["api"][f"organiser {route}"]["body"]

    def once(route, *, leaves):
        """Its answer, when it has left the statuses in which it waits."""
        assert then(route)["status"] in leaves

        def ended():
            return (now := site.api(route, staff))["status"] not in leaves and now

        return eventually(ended, route)

    for route in unfinished["tournaments"]:
        if then(route)["status"] == "paused":
            site.post(f"{route}resume/", staff)
    for route in unfinished["tournaments"]:
        assert once(route, leaves=("running", "paused"))["status"] == "finished"
        tables = {table["id"]: table for table in site.rows(f"{route}tables/", staff)}
        for table in then(f"{route}tables/")["results"]:
            if table["result"]:
                assert list(differences(table, tables[table["id"]])) == []
        assert len(site.rows(f"{route}standings/", staff)) == 3

    for route in unfinished["milestones"]:
        assert "testing" in [row["state"] for row in then(f"{route}progress/")["results"]]

        def marked(route=route):
            rows = site.rows(f"{route}progress/", staff)
            return all(row["state"] != "testing" for row in rows) and rows

        games = [row["series"]["games"] for row in eventually(marked, route) if row["series"]]
        assert games == [site.api(route, staff)["games"]] * 2

    for route in unfinished["comparisons"]:
        comparison = once(route, leaves=("running",))
        assert (comparison["status"], comparison["games"]) == ("finished", comparison["most_games"])

    for route in unfinished["uploads"]:
        assert once(route, leaves=("pending",))["status"] == "active"

    waiting = [m for m in then("matches/?page_size=200")["results"] if m["status"] in UNPLAYED]
    assert {match["status"] for match in waiting} == set(UNPLAYED)
    for match in waiting:
        played = once(f"matches/{match['id']}/", leaves=UNPLAYED)
        assert (played["status"], played["seed_hash"]) == ("finished", match["seed_hash"])
        assert not any(seat["faults"] for seat in played["seats"])


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ({"rows": [{"rating": 1500.25, "new": 1}], "seed": None, "new": 1}, []),
        (
            {"rows": [{"rating": 1500.26}], "seed": None},
            [".rows[0].rating was 1500.25, and is 1500.26"],
        ),
        ({"rows": [{"rating": 1500.25}]}, [".seed is missing"]),
        ({"rows": [], "seed": None}, [".rows had 1 items, and has 0"]),
        ({"rows": None, "seed": None}, [".rows was [{'rating': 1500.25}], and is None"]),
    ],
)
def test_an_answer_may_only_gain_fields(now, found):
    assert list(differences({"rows": [{"rating": 1500.25}], "seed": None}, now)) == found
