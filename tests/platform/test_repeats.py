"""A site with a game so small that it repeats."""

import json

import pytest

from arena.ratings import sequential
from arena.ratings.export import recompute
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.ladders.services import close_season
from snowpit.matches.files import read_replays
from snowpit.matches.rulings import void_match
from snowpit.ratings.models import DistinctGame
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.competitions import classroom
from tests.platform.competitions.classroom import admitted
from tests.platform.playing import (
    FIRST_MOVE,
    house,
    judged,
    ladder_of,
    play_rated,
    play_until_idle,
    rating_of,
)
from tests.platform.tournaments.events import play_on, started
from tests.platform.workbench.bench import Tab

pytestmark = pytest.mark.usefixtures("fixed_seeds")


@pytest.fixture
def pick(db, tiny_games):
    return ladder_of("pick")


@pytest.fixture
def rivals(pick, ada, bob):
    """The first always beats the second."""
    return admitted(ada, pick, "two"), admitted(bob, pick, "one", FIRST_MOVE)


def table_as_exported(api):
    settle_changed_seasons()
    shown = api().get("/api/v1/ladders/pick/standings/").json()["results"]
    exported = api().get("/api/v1/ladders/pick/results/").getvalue().decode()
    for row, again in zip(shown, recompute(exported.splitlines()), strict=True):
        for name in ("bot", "rating", "games", "repeats", "provisional", "league"):
            assert row[name] == getattr(again, name)
        assert row["interval"] == (again.interval and list(again.interval))
    return {row["bot"]: row for row in shown}


def test_repeats_move_no_rating_and_narrow_no_interval(pick, rivals, worker, api, client, staff):
    first = play_rated(worker, pick, *rivals)
    before = table_as_exported(api)["two"]
    match = play_rated(worker, pick, *rivals[::-1], deals=60)
    after = table_as_exported(api)["two"]
    assert after == before | {"games": 122, "repeats": 120}
    assert "120 repeated" in client.get("/ladders/pick/").text
    assert "118 of these 120 games repeat" in client.get(f"/matches/{match.pk}/").text

    void_match(first, staff, "The later one now has the distinct games.")
    assert table_as_exported(api)["two"] == before | {"games": 120, "repeats": 118}
    close_season(pick)
    assert not DistinctGame.objects.exists()


def test_a_ladder_with_nothing_new_to_play_goes_idle(pick, ada, worker, api, client):
    bot = admitted(ada, pick)
    assert play_until_idle(worker) < 30
    row = table_as_exported(api)["bot"]
    assert row["games"] - row["repeats"] == 4
    assert (row["provisional"], row["league"]) == (True, "wood")
    assert "Their games only repeat" in client.get(f"/bots/{bot.bot_id}/").text


def test_a_comparison_of_repeats_is_undecided(pick, rivals, ada, worker, api, client, monkeypatch):
    monkeypatch.setattr(sequential, "MOST_STALE_DEALS", 8)
    weaker = admitted(ada, pick, "two", FIRST_MOVE)
    comparison = compare(ada, rivals[0], weaker)
    while worker.play_one():
        ComparisonRunner.advance_all()
    found = api(ada).get(f"/api/v1/comparisons/{comparison.pk}/").json()
    assert (found["status"], found["verdict"]) == ("finished", "undecided")
    assert 4 <= found["games"] - found["repeats"] <= 12 < found["games"] < 2000
    client.force_login(ada)
    assert "nothing new was being played" in client.get(f"/comparisons/{comparison.pk}/").text


def test_a_tournament_won_by_repeats_is_too_close_to_call(rivals, worker, api, client):
    cup = play_on(worker, started(rivals, format="round-robin", deals=20))
    winner = api().get(f"/api/v1/tournaments/{cup.pk}/standings/").json()["results"][0]
    assert (winner["score"], winner["games"], winner["repeats"]) == (1, 40, 38)
    assert winner["too_close"]
    assert "38 repeated" in client.get(f"/tournaments/{cup.pk}/").text


def test_a_mark_and_a_practice_run_are_no_surer_for_repeats(pick, rivals, ada, staff, worker):
    classroom.make_private(pick, staff, ada)
    milestone = classroom.set_milestone(pick, games=100)
    classroom.play_milestones(worker)
    series = milestone.series.get()
    assert series.games - series.repeats == 4
    assert series.margin > 0.2

    score = Tab.on_new_draft(ada, pick).run(worker, games=100)["score"]
    assert score["repeats"] == 96
    assert score["now"]["high"] - score["now"]["low"] > 0.4  # 100 distinct games would give 0.15


def test_the_built_in_games_keep_no_fingerprints(ladder, worker):
    match = play_rated(worker, ladder, house(ladder, "greedy"), house(ladder, "random"))
    assert "digest" not in match.results[0]
    assert not DistinctGame.objects.exists()


def test_openings_give_two_fixed_bots_new_games(db, ada, bob, worker):
    ladder = ladder_of("openspiel-connect-four")
    bots = judged(worker, ada, ladder), admitted(bob, ladder, source=FIRST_MOVE)
    match = play_rated(worker, ladder, *bots, deals=10)
    assert all(json.loads(each)["steps"][0]["opening"] for each in read_replays(match))
    assert rating_of(bots[0]).games - rating_of(bots[0]).repeats >= 14

    tab = Tab.on_new_draft(ada, ladder)
    game = tab.game(tab.run(worker))
    assert sorted(map(int, game["sent"])) == game["record"]["steps"]
    assert game["record"]["steps"][0] >= 2
