"""A roster and a zip from the course's site come in, and marks go back."""

import csv
import json
import re
from html import unescape
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from snowpit.classes import hand_ins
from snowpit.classes.enrolment import enrol
from snowpit.classes.progress import class_progress
from snowpit.classes.roster import read_roster
from snowpit.classes.students import Student
from snowpit.organising.removal import remove_member
from tests.platform.competitions.classroom import (
    admitted,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import LAST_MOVE
from tests.uploads import zipped

API = "/api/v1/competitions/class"
SAMPLES = Path(__file__).with_name("rosters")
GERMAN = (SAMPLES / "german-shared-surname.csv").read_bytes()
NAMES = ["Wei Zhang", "Zhang, Wei", "O'Neil, Zoë"]
MOODLE = ["Wei Zhang", "Zoe ONeil"]


def sent(content, **fields):
    return {"file": SimpleUploadedFile("file", content), **fields}


def hidden(page):
    fields = re.findall(r'type="hidden" name="(kept|previewed|target)" value="([^"]*)"', page.text)
    return {name: unescape(value) for name, value in fields}


@pytest.fixture
def canvas(competition):
    enrol(competition, read_roster((SAMPLES / "canvas-manual-posting.csv").read_bytes()).checked())


def test_the_api_asks_about_columns_and_takes_the_answer(competition, teacher, api):
    def post(**fields):
        return api(teacher).post(f"{API}/roster/", sent(GERMAN, **fields))

    preview = post().json()
    assert (len(preview["students"]), preview["ignored_columns"]) == (
        2,
        ["Vorname", "Matrikelnummer"],
    )
    assert post(confirm=True).json()["error"]["message"] == preview["question"]
    columns = json.dumps({"Vorname": "first", "Matrikelnummer": "student_id"})
    assert len(post(confirm=True, columns=columns).json()["links"]) == 2
    assert competition.members.get(student_id="7002").name == "Zwei Muster"
    assert post(columns="[1]").status_code == 400


def test_the_page_imports_only_what_its_preview_showed(competition, teacher, client):
    client.force_login(teacher)
    asked = hidden(client.post("/competitions/class/roster/", sent(GERMAN)))
    assert "previewed" not in asked
    answer = {"column-1": "last", "column-2": "first", "column-3": "student_id"}
    shown = hidden(client.post("/competitions/class/roster/", asked | answer))
    changed = client.post(
        "/competitions/class/roster/import/", shown | answer | {"column-3": "ignored"}
    )
    assert "look at the preview again" in changed.text
    assert competition.members.count() == 3
    client.post("/competitions/class/roster/import/", shown | answer)
    assert competition.members.filter(student_id__in=["7001", "7002"]).count() == 2
    client.post("/competitions/class/roster/", sent(b"Name\nAda"))
    assert "too old" in client.post("/competitions/class/roster/", asked, follow=True).text


def test_a_name_that_two_members_share_is_not_guessed(competition, teacher, api):
    enrol(competition, read_roster(GERMAN, {}).checked())
    again = api(teacher).post(f"{API}/roster/", sent(b"Name,ID\nMuster,7002"))
    assert "fits the members muster and muster2" in again.json()["error"]["message"]


@pytest.mark.slow
def test_work_handed_in_on_canvas_is_marked_after_the_deadline_and_goes_back(
    canvas, ladder, teacher, api, worker
):
    def give(**fields):
        export = zipped({"onestudent_101_9001_bot-1.py": LAST_MOVE, "x_LATE_999_9002_bot.py": "1"})
        fields |= {"milestone": milestone.pk}
        return api(teacher).post(f"{API}/hand-ins/", sent(export, **fields)).json()

    def exported(kind):
        text = b"".join(api(teacher).get(f"{API}/gradebook/{kind}/")).decode()
        return list(csv.reader(text.splitlines()))

    pushover = admitted(teacher, ladder, "pushover", "raise SystemExit")
    milestone = set_milestone(ladder, pushover, title="Final Score", games=2, points=2.5)
    set_milestone(ladder, title="Section")
    reach_deadline(milestone)
    play_milestones(worker)
    preview = give()
    found = [(each["accounts"], each["matched_by"], each["files"]) for each in preview["hand_ins"]]
    assert found == [("one", "Canvas ID", ["bot.py"]), ("", "", ["bot.py"])]
    assert not ladder.bots.filter(name="hand-in").exists()
    assert [give(confirm=True)["hand_ins"][0]["outcome"] for _ in "12"] == [
        "uploaded",
        "there already",
    ]
    worker.play_waiting_matches()
    play_milestones(worker)

    heading, points, *_, one, two = exported("canvas")
    assert heading[:6] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Final score"]
    assert len(set(heading)) == 7
    assert points == ["Points Possible", "", "", "", "", "2.5", "10"]
    assert one == ["One, Student", "101", "7001", "one", "A", "2.5", ""]
    assert two == ["Two, Student", "102", "7002", "two", "A", "0", ""]
    assert [row[1:5] for row in exported("moodle")] == [
        ["ID number", "Email address", "Username", "Final score"],
        ["7001", "", "one", "2.5"],
        ["7002", "", "two", "0"],
    ]
    [student] = (each.member for each in class_progress(milestone) if each.submission)
    assert "marks are deleted" in remove_member(student)


def test_the_preview_is_corrected_and_a_large_class_goes_in_parts(
    competition, ladder, teacher, client, monkeypatch
):
    enrol(competition, [Student(name, f"{n}@example.org") for n, name in enumerate(NAMES)])
    files = {
        f"{name}_{n}_assignsubmission_file_/bot.py": f"input({n})" for n, name in enumerate(MOODLE)
    }
    client.force_login(teacher)
    address = "/competitions/class/hand-ins/"
    page = client.post(address, sent(zipped(files), target=f"ladder-{ladder.pk}"))
    assert [step.usernames for step in page.context["plan"].steps] == ["", "2"]

    def upload(account):
        return client.post(address, hidden(page) | {"upload": "", "for-Wei Zhang": account})

    assert "is given another hand-in too" in upload("2").text
    monkeypatch.setattr(hand_ins, "SECONDS_AT_A_TIME", 0)
    assert "2 are still to go" in upload("1").text
    monkeypatch.undo()
    assert upload("1").status_code == 302
    assert sorted(ladder.bots.filter(name="hand-in").values_list("owner__name", flat=True)) == [
        "1",
        "2",
    ]
    assert "not a folder or a whole zip" in client.post(address, sent(b"%PDF", **hidden(page))).text
