"""OpenSpiel's games on a site: opening a ladder, playing on it, and losing the extra."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest
from django.urls import reverse

from arena.games import find_game
from snowpit.background.worker import MatchWorker
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.maintenance.preparation import prepare
from snowpit.matches.scheduling import fill_queue
from snowpit.matches.waits import wait_for
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.forms import filled
from tests.platform.playing import house, judged, play_rated, queue_rated

pytestmark = pytest.mark.usefixtures("fixed_seeds")

GAME = "openspiel-connect-four"
MCTS = Path(__file__).parents[2] / "examples" / "openspiel" / "bot.py"


def opened(game=GAME):
    ladder = Ladder(slug="four", title="Four", game=game, variant="standard", players=2)
    save_ladder(ladder)
    return ladder


@pytest.fixture
def lose_the_extra(monkeypatch):
    def lose():
        monkeypatch.setitem(sys.modules, "pyspiel", None)
        find_game.cache_clear()

    yield lose
    find_game.cache_clear()


@pytest.fixture
def open_ladder(client, staff):
    def post(**fields):
        client.force_login(staff)
        form = client.get(reverse("create-ladder"))
        fields = {"title": "Four", "slug": "four", "game": GAME, "players": 2} | fields
        return client.post(reverse("create-ladder"), filled(form, **fields))

    return post


def test_a_game_has_no_ladder_and_is_in_no_menu_until_staff_open_one(client, api, open_ladder):
    def listed():
        return GAME in [game["id"] for game in api().get("/api/v1/games/").json()["results"]]

    prepare()
    assert not Ladder.objects.filter(game__startswith="openspiel").exists()
    assert not listed()
    assert "rows=6" in client.get(reverse("rules", args=[GAME])).text
    open_ladder(parameters="rows=5, columns=6")
    assert Ladder.objects.get(slug="four").variant == "columns=6,rows=5"
    assert listed()


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"parameters": "row=5"}, "has no parameter"),
        ({"parameters": "rows=0"}, "With rows=0"),
        ({"parameters": "rows=5", "game": "avalanche"}, "games have parameters"),
        ({"players": 3}, "is for 2 players"),
    ],
)
def test_a_table_that_cannot_be_played_opens_no_ladder(open_ladder, fields, problem):
    assert problem in open_ladder(**fields).text
    assert not Ladder.objects.filter(slug="four").exists()


@pytest.mark.slow
@pytest.mark.matrix
def test_openspiels_own_search_as_an_upload_tops_the_ladder(worker, ada, api):
    assert judged(worker, ada, opened(), "mcts", MCTS.read_text()).status == "active"
    for _ in range(100):
        fill_queue()
        worker.play_waiting_matches()
        settle_changed_seasons()
        first, second, _ = api().get("/api/v1/ladders/four/standings/").json()["results"]
        if not first["provisional"] and first["interval"][0] > second["rating"]:
            break
    assert (first["bot"], first["provisional"]) == ("mcts", False)


def test_a_worker_without_the_extra_leaves_its_matches_to_one_that_has_it(db, equipment):
    ladder, bare = opened(), MatchWorker(replace(equipment, add_ons=[]))
    bare.report()
    match = queue_rated(ladder, house(ladder, "random"), house(ladder, "search"))
    bare.play_waiting_matches()
    match.refresh_from_db()
    assert (match.status, match.attempt) == ("queued", 0)
    assert "No worker that can play this match" in wait_for(match).reason
    MatchWorker(equipment).play_waiting_matches()
    match.refresh_from_db()
    assert match.status == "finished"


@pytest.mark.slow
@pytest.mark.parametrize("game", [GAME, "openspiel-leduc-poker"])
def test_everything_is_still_shown_when_the_extra_is_gone(
    game, worker, ada, client, staff, lose_the_extra
):
    ladder = opened(game)
    upload = judged(worker, ada, ladder)
    match = play_rated(worker, ladder, upload, house(ladder, "random"))
    reel = reverse("reel", args=[match.pk, 0])
    before = [client.get(reel, query).content for query in ({}, {"seat": 1})]
    lose_the_extra()
    prepare()
    ladder.refresh_from_db()
    assert not ladder.is_open
    assert [client.get(reel, query).content for query in ({}, {"seat": 1})] == before
    pages = [
        reverse("home"),
        reverse("ladder", args=["four"]),
        reverse("bot", args=[upload.bot.pk]),
        reverse("match", args=[match.pk]),
        reverse("replay", args=[match.pk, 0]),
        "/api/v1/ladders/four/",
        f"/api/v1/matches/{match.pk}/",
    ]
    for reader in (ada, staff):
        client.force_login(reader)
        assert {page: client.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)
