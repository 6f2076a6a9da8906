"""A class from its roster to its gradebook, by a teacher who is not of the site's staff."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from snowpit.accounts.models import User
from snowpit.classes.models import Milestone
from snowpit.ladders.models import Ladder
from tests.platform.competitions.classroom import (
    admitted,
    make_private,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import LAST_MOVE
from tests.provider import register, running_provider, use_provider
from tests.uploads import zipped

CANVAS = Path(__file__).parents[1] / "platform/competitions/rosters/canvas-manual-posting.csv"
ROSTER = "Snow 101\r\n\r\nEMAIL;Name\r\nbjorn@example.org;Björn Snö\r\ncleo@example.org;=Cleo\r\n"


def file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


@pytest.fixture
def press(page):
    def press(name):
        page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()

    return press


@pytest.fixture
def downloaded(page, press):
    def downloaded(name):
        with page.expect_download() as download:
            press(name)
        return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))

    return downloaded


@pytest.fixture
def check(page, axe):
    def check():
        page.set_viewport_size({"width": 360, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
        page.set_viewport_size({"width": 1280, "height": 900})
        axe()

    return check


@pytest.mark.matrix
def test_from_roster_to_gradebook(
    live_server, page, sign_in, worker, ada, settings, check, press, downloaded
):
    settings.ANYONE_MAY_ORGANISE = True
    sign_in(ada)
    page.goto(f"{live_server.url}/competitions/")
    press("New competition")
    page.get_by_label("Title").fill("Snow 101")
    page.get_by_label("Short name").fill("snow")
    press("Create the competition")
    press("New ladder")
    page.get_by_label("Title").fill("Homework")
    page.get_by_label("Short name").fill("homework")
    page.get_by_label("Game", exact=True).select_option("melding-snow")
    page.get_by_label("Players").fill("2")
    press("Open the ladder")

    press("Members")
    press("Import a roster")
    page.set_input_files("[type=file]", file("class.csv", ROSTER.encode("cp1252")))
    press("Preview")
    expect(page.get_by_role("row", name="Björn Snö")).to_contain_text("bjorn new account")
    assert User.objects.count() == 1
    check()
    press("Import 2 students")
    link = downloaded("Download for a mail merge")[1][3]

    # A reference that faults loses every game, so the mark is certain.
    reference = admitted(ada, Ladder.objects.get(slug="homework"), "pushover", "raise SystemExit")
    press("Milestones")
    press("New milestone")
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Bot to beat").select_option(str(reference.pk))
    page.get_by_label("Deadline").fill("2999-01-31T17:00")
    page.get_by_label("Games in the test").fill("2")
    press("Save the milestone")
    expect(page.get_by_text("Due 31 Jan 2999, 17:00 UTC")).to_be_visible()

    page.context.clear_cookies()
    page.goto(link)
    page.get_by_label("Choose a password").fill("a long walk in the snow")
    page.keyboard.press("Enter")
    press("Upload a bot")
    page.set_input_files("[type=file]", file("sleet.py", LAST_MOVE.encode()))
    page.get_by_label("Bot's name").fill("sleet")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("next in line for a worker")).to_be_visible()
    worker.play_waiting_matches()
    play_milestones(worker)
    page.goto(f"{live_server.url}/competitions/snow/milestones/")
    expect(page.locator(".stats")).to_contain_text("Estimated score100.0%")
    check()
    reach_deadline(Milestone.objects.get())
    play_milestones(worker)
    expect(page.get_by_text("passed", exact=True)).to_be_visible()

    sign_in(ada)
    page.goto(f"{live_server.url}/competitions/snow/gradebook/")
    check()
    assert sorted(row[:1] + row[5:8] for row in downloaded("Download CSV")[1:]) == [
        ["'=Cleo", "no bot", "", ""],
        ["Björn Snö", "passed", "100.0", "sleet v1"],
    ]


def test_from_a_canvas_roster_through_single_sign_on_to_canvass_import(
    live_server, page, sign_in, worker, ladder, ada, settings, check, press, downloaded
):
    make_private(ladder, ada)
    pushover = admitted(ada, ladder, "pushover", "raise SystemExit")
    milestone = set_milestone(ladder, pushover, title="Lab 1 (77)", games=2, points=7.5)
    home = f"{live_server.url}/competitions/class/"
    with running_provider() as issuer:
        use_provider(settings, issuer)
        settings.OIDC_DOMAINS, settings.PASSWORDS_FOR_ALL = ["snow.example"], False
        sign_in(ada)
        page.goto(f"{home}roster/")
        page.set_input_files("[type=file]", CANVAS)
        press("Preview")
        expect(page.get_by_label("SIS User ID")).to_have_value("student_id")
        expect(page.get_by_text("Row 6 is Canvas's test student")).to_be_visible()
        press("Import 2 students")
        expect(page.get_by_text("There is no link to hand out")).to_be_visible()

        page.context.clear_cookies()
        register(issuer, "u-1", "one@snow.example")
        # The provider's own page wants its styles from another host.
        page.route(lambda url: "127.0.0.1" not in url and "localhost" not in url, _nothing)
        page.goto(home)
        press("Sign in with Snow U")
        page.get_by_placeholder("sub").fill("u-1")
        page.get_by_role("button", name="Authorize").click()
        press("Upload a bot")
    page.set_input_files("[type=file]", file("sleet.py", LAST_MOVE.encode()))
    page.get_by_label("Bot's name").fill("sleet")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("next in line for a worker")).to_be_visible()
    reach_deadline(milestone)

    sign_in(ada)
    page.goto(f"{home}hand-ins/")
    page.set_input_files("[type=file]", file("a.zip", zipped({"two_102_90_bot-1.py": "import ("})))
    press("Preview")
    expect(page.get_by_role("row", name="bot.py")).to_contain_text("Two, Student by Canvas ID")
    check()
    press("Upload them")
    expect(page.get_by_text("Hand-ins uploaded: 1 of 1")).to_be_visible()
    worker.play_waiting_matches()
    play_milestones(worker)
    page.goto(f"{home}gradebook/")
    assert downloaded("For Canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (77)"],
        ["Points Possible", "", "", "", "", "7.5"],
        ["One, Student", "101", "7001", "one", "A", "7.5"],
        ["Two, Student", "102", "7002", "two", "A", "0"],
    ]


def _nothing(route):
    route.fulfill(content_type="text/css", body="", headers={"Access-Control-Allow-Origin": "*"})
