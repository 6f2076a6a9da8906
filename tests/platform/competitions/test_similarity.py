import sys
import time
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.games.melding_snow import greedy
from snowpit.accounts.services import create_user
from snowpit.operations.models import Flag
from snowpit.profile.deletion import delete_account
from snowpit.similarity.runner import ReportRunner
from snowpit.starters import starter
from tests.disguises import disguised, solutions
from tests.platform.playing import house, upload

REPORT = "/api/v1/ladders/duel/similarity/"


def worked_out(client):
    assert client.get(REPORT).status_code == 202
    runner = ReportRunner()
    while (answer := client.get(REPORT)).status_code == 202:
        runner.advance()
        time.sleep(0.1)
    return answer


@pytest.mark.slow
def test_copies_are_found_and_what_was_given_is_not(competition, ladder, teacher, api, client):
    ann, begun = solutions()["ann"]["bot.py"], starter(ladder.game_rules, "python")["bot.py"]
    houses = disguised("a.py", Path(greedy.__file__).read_text()) + begun
    sources = [ann, disguised("a.py", ann), houses, begun, f"{begun}# mine"]
    users = [create_user(f"student{number}", None) for number in range(len(sources))]
    ids = [upload(user, ladder, "bot", text).pk for user, text in zip(users, sources, strict=True)]
    results = worked_out(api(teacher)).json()["results"]
    of_the_house = (house(ladder, "greedy").pk, ids[2])
    assert {tuple(each["submissions"]) for each in results} == {tuple(ids[:2]), of_the_house}
    assert min(each["similarity"] for each in results) > 0.9

    client.force_login(teacher)
    page = client.get("/ladders/duel/similarity/{}/{}/".format(*of_the_house)).text
    assert all(words in page for words in ("def _space_for", "def v", "no verdict"))
    delete_account(users[2])
    assert client.get("/ladders/duel/similarity/{}/{}/".format(*of_the_house)).status_code == 404
    handout = {"file": SimpleUploadedFile("lab.py", ann.encode("utf-16"))}
    assert client.post("/ladders/duel/similarity/", handout).status_code == 302
    assert worked_out(api(teacher)).json()["results"] == []


def test_a_report_that_fails_says_so_and_is_flagged(competition, teacher, api, monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    assert worked_out(api(teacher)).status_code == 503
    assert "ended with status 1" in Flag.objects.get().text
