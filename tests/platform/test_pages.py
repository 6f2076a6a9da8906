"""What the pages of ladders and bots say and do. How they look is tested in a browser."""

import re
from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile

from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission
from snowpit.bots.versions import activate, stand_down
from snowpit.ladders.models import Ladder
from snowpit.matches.performance import bad_deals
from snowpit.ratings.models import Rating
from tests.platform.playing import FIRST_MOVE, house, judged, play_rated

NEW_LADDER = {
    "title": "Cup",
    "slug": "cup",
    "game": "avalanche",
    "players": 3,
    "startup_ms": 5000,
    "game_ms": 500,
    "increment_ms": 5,
    "memory_mb": 256,
}


def listed(ladder, owner, name, rating):
    bot = owner.bots.create(ladder=ladder, name=name)
    submission = bot.submissions.create(version=1, passed=True, digest=name, language="python")
    activate(submission)
    Rating.objects.filter(digest=name).update(value=rating, margin=20, games=200)
    return submission


def test_your_bot_is_marked_or_else_pointed_to_from_another_page(client, ladder, ada):
    crowd = Owner.objects.create(kind="team", name="crowd")
    for number in range(50):
        listed(ladder, crowd, f"bot{number}", 1600 + number)
    listed(ladder, ada.owner, "laggard", 1000)
    client.force_login(ada)
    assert "laggard</a> is 51st" in client.get("/ladders/duel/").text
    for query in ("page=2", "search=ADA"):
        rows = client.get(f"/ladders/duel/?{query}").context["table"].rows
        assert [row.entry.rank for row in rows if row.yours] == [51]


@pytest.mark.parametrize("junk", ["x", "-1", "%00", "9" * 30, "%F0%9F%92%A5"])
def test_nonsense_in_an_address_is_left_out(client, ladder, ada, junk):
    names = [
        "page",
        "search",
        "before",
        "opponent",
        "outcome",
        "opponents",
        "versions",
        "version",
        "ladder",
        "name",
    ]
    query = "&".join(f"{name}={junk}" for name in names)
    bot = house(ladder, "greedy").bot_id
    client.force_login(ada)
    for path in ("/", "/ladders/duel/", "/ladders/duel/matches/", f"/bots/{bot}/", "/upload/"):
        assert client.get(f"{path}?{query}").status_code == 200, path
    for path in (f"/bots/{junk}/", f"/owners/{junk}/", f"/ladders/duel/seasons/{junk}/"):
        assert "Nothing here but snow" in client.get(path).text


def test_the_worst_deal_compares_the_same_seat_and_leaves_faults_out():
    def game(deal, seating, ranks, faults=()):
        return {
            "deal": deal,
            "seating": seating,
            "ranks": ranks,
            "scores": [0, 0],
            "faults": faults,
        }

    results = [
        *(game(0, [0, 1], [2, 1]), game(0, [1, 0], [2, 1])),  # the cards decided it
        *(game(1, [0, 1], [2, 1]), game(1, [1, 0], [1, 2])),  # it lost with both hands
        *(game(2, [0, 1], [2, 1], [{"seat": 0}]), game(2, [1, 0], [1, 1])),
    ]
    match = SimpleNamespace(pk=1, results=results)
    [worst] = bad_deals(match, [SimpleNamespace(match_id=1, entrant=0)])
    assert (worst.deal, worst.own.index, worst.others[0].index, worst.places_lost) == (1, 2, 3, 1)


@pytest.mark.parametrize(
    ("filename", "source", "states"),
    [
        ("essay.docx", "words", ["failed", "not reached", "not reached", "not reached"]),
        ("bot.py", "def (", ["done", "failed", "not reached", "not reached"]),
        ("bot.py", "raise SystemExit(3)", ["done", "done", "failed", "not reached"]),
        ("bot.py", FIRST_MOVE, ["done", "done", "done", "under way"]),
    ],
)
@pytest.mark.slow
def test_an_upload_by_plain_form_shows_how_far_it_got(
    client, worker, ladder, ada, filename, source, states
):
    client.force_login(ada)
    form = {"ladder": "duel", "name": "mine", "file": ContentFile(source, filename)}
    address = client.post("/upload/", form)["Location"]
    worker.play_waiting_matches()
    page, waiting = client.get(address), "under way" in states
    assert [step.state for step in page.context["steps"]] == states
    assert ('http-equiv="refresh"' in page.text) == waiting
    assert client.get(address, headers={"HX-Request": "true"}).status_code == (
        200 if waiting else 286
    )


def test_a_suspended_bot_says_why_and_cannot_be_brought_back(client, ladder, ada):
    submission = listed(ladder, ada.owner, "shaky", 1400)
    stand_down(submission, Submission.Status.SUSPENDED, "It faulted a lot.")
    assert "It faulted a lot." in client.get(f"/bots/{submission.bot_id}/").text
    client.force_login(ada)
    page = client.post(f"/submissions/{submission.pk}/activate/", follow=True)
    assert "shaky v1 is suspended" in page.text


def test_staff_void_a_match_and_disqualify_a_bot_with_reasons(client, worker, ladder, ada, staff):
    submission = judged(worker, ada, ladder)
    match = play_rated(worker, ladder, submission, house(ladder, "greedy"))
    client.force_login(staff)
    assert "required" in client.post(f"/matches/{match.pk}/void/", {"reason": " "}).text
    client.post(f"/matches/{match.pk}/void/", {"reason": "A test."})
    twice = client.post(f"/matches/{match.pk}/void/", {"reason": "Twice"}, follow=True)
    assert "only a finished" in twice.text
    client.post(f"/bots/{submission.bot_id}/disqualify/", {"reason": "Copied."})
    client.logout()
    assert client.get(f"/api/v1/matches/{match.pk}/").json()["void_reason"] == "A test."
    assert "Copied." in client.get(f"/bots/{submission.bot_id}/").text


def test_staff_open_a_ladder_and_start_its_next_season(client, staff):
    client.force_login(staff)
    assert "house:greedy" in client.post("/staff/new-ladder/", NEW_LADDER, follow=True).text
    changes = {"game_ms": 2000, "is_open": "on", "new_season": "on", "players": 5}
    client.post("/ladders/cup/settings/", NEW_LADDER | changes)
    cup = Ladder.objects.get()
    assert (cup.game_ms, cup.players, cup.season.number) == (2000, 3, 2)
    final = client.get("/ladders/cup/seasons/1/").text
    assert "final," in final
    assert "hx-get" not in final


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"players": 9}, "2 to 6 players, not 9"),
        ({"players": ""}, "required"),
        ({"game": "chess"}, "valid choice"),
        ({"variant": "blitz"}, "has no variant"),
        ({"slug": "duel"}, "already exists"),
        ({"game_ms": 1}, "greater than or equal to 10"),
    ],
)
def test_a_bad_ladder_is_refused_with_its_cause(client, staff, ladder, change, said):
    client.force_login(staff)
    assert said in client.post("/staff/new-ladder/", NEW_LADDER | change).text
    assert Ladder.objects.count() == 1


def test_the_languages_page_gives_versions_and_commands(client, worker, equipment):
    words = re.sub(r"<[^>]+>", "", client.get("/languages/").text)
    assert f"Python {equipment.languages['python']['version']}" in words
    assert "start.py {entry}" in words


def test_our_own_error_gets_a_page_or_the_apis_shape(client, db, monkeypatch):
    monkeypatch.setattr(Ladder.objects, "filter", lambda **_: 1 / 0)
    client.raise_request_exception = False
    assert "Our error" in client.get("/").text
    assert client.get("/api/v1/ladders/").json()["error"]["code"] == "server_error"
