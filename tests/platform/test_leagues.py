import json
from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from arena import house as installed
from arena.ratings.export import recompute
from arena.ratings.fit import fit
from arena.ratings.gaps import Gap, Setting
from snowpit.bots.versions import activate, retire
from snowpit.ladders import services
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match
from snowpit.matches.rulings import void_match
from snowpit.matches.scheduling import fill_queue
from snowpit.ratings import bosses
from snowpit.ratings.models import HeadToHead, Rating
from snowpit.ratings.selectors import exported_results
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.playing import house, play_rated, rating_of, upload


@pytest.fixture
def ladder(ladder):
    """With only the two quick house bots, whatever others this machine has."""
    for slow in ladder.bots.exclude(name__in=["house:random", "house:greedy"]):
        retire(slow)
    return ladder


@pytest.fixture
def usual(db):
    """A ladder whose house bots' gaps have been measured."""
    ladder = Ladder(slug="usual", title="Usual", game="avalanche", variant="standard", players=3)
    services.save_ladder(ladder)
    return ladder


@pytest.fixture
def climber(ladder, ada):
    """An upload that plays as house:greedy does, in the referee, so that its matches are quick."""
    submission = upload(ada, ladder)
    Match.objects.all().delete()
    submission.language, submission.digest, submission.passed = "house", "house:greedy@1", True
    submission.save()
    activate(submission)
    return submission


def beat_random(worker, ladder, climber, times):
    """It wins 19 games in 20, so it all but never fails to win a match of 16."""
    random = house(ladder, "random")
    return [play_rated(worker, ladder, climber, random, deals=8) for _ in range(times)]


@pytest.fixture
def table(api):
    """The standings by bot, once they are seen to be what the export gives."""

    def read(ladder, season=None):
        settle_changed_seasons()
        season = season or ladder.season
        route = f"/api/v1/ladders/{ladder.slug}/standings/?season={season.number}"
        rows = api().get(route).json()["results"]
        again = recompute(line.decode() for line in exported_results(season))
        assert [(r.bot, r.rank, r.rating, r.provisional, r.league) for r in again] == [
            (r["bot"], r["rank"], r["rating"], r["provisional"], r["league"]) for r in rows
        ]
        return {row["bot"]: row for row in rows}

    return read


def measured(monkeypatch, ladder, points):
    setting = Setting.of(ladder.game_rules, ladder.players, ladder.variant)
    gap = Gap(setting, "house:random@1", "house:greedy@1", points)
    monkeypatch.setattr(bosses, "read_gaps", lambda game: [gap])
    services.bring_up_to_date(ladder)


@pytest.mark.slow
def test_a_bot_moves_up_when_it_has_beaten_its_boss_and_down_if_that_is_voided(
    worker, ladder, climber, staff, table, api, client
):
    assert table(ladder)["bot"]["league"] is None
    beat_random(worker, ladder, climber, 6)
    assert table(ladder)["bot"]["league"] == "wood"
    boss = api().get(f"/api/v1/submissions/{climber.pk}/statistics/").json()["next_boss"]
    assert (boss["bot"], boss["matches_won"], boss["wins_needed"]) == ("house:random", 6, 1)
    assert "It needs at least 1 more win." in client.get(f"/bots/{climber.bot_id}/").text

    [last] = beat_random(worker, ladder, climber, 1)
    leagues = {bot: row["league"] for bot, row in table(ladder).items()}
    assert leagues == {"bot": "bronze", "house:greedy": "bronze", "house:random": "wood"}
    assert "guards the way to Silver" in client.get(f"/bots/{climber.bot_id}/").text
    assert "Bronze boss" in client.get("/ladders/duel/").text

    void_match(last, staff, "A mistake.")
    assert table(ladder)["bot"]["league"] == "wood"


@pytest.mark.slow
def test_a_settled_bot_is_seated_with_its_boss_while_that_is_in_play(worker, ladder, climber):
    def next_table():
        settle_changed_seasons()
        Rating.objects.update(games=500, margin=1, own_margin=1)
        if fill_queue():
            return [seat.submission for seat in Match.objects.get(status="queued").seats.all()]
        return None

    beat_random(worker, ladder, climber, 7)
    greedy = house(ladder, "greedy")
    assert next_table() == [climber, greedy]
    retire(greedy.bot)
    assert next_table() is None
    activate(greedy)
    assert next_table() == [climber, greedy]


def test_a_new_boss_opens_its_league_in_mid_season_and_is_not_taken_for_weak(
    worker, ladder, climber, monkeypatch, table
):
    measured(monkeypatch, ladder, -400)  # so that beating house:random is worth a high rating
    beat_random(worker, ladder, climber, 1)
    activate(ladder.bots.get(name="house:search").submissions.get())
    rows = table(ladder)
    assert (rows["house:search"]["league"], rows["house:search"]["games"]) == ("silver", 0)
    assert rows["bot"]["rating"] > rows["house:search"]["rating"] + 100
    assert rating_of(climber).boss_to_play == rating_of(house(ladder, "greedy"))


def test_doubt_that_the_whole_field_shares_keeps_no_upload_playing(worker, ladder, ada):
    submission = upload(ada, ladder)
    Match.objects.all().delete()
    submission.passed = True
    submission.save()
    activate(submission)
    Rating.objects.update(games=500, margin=1)
    for own_margin, queued in [(9, 0), (21, 1)]:
        Rating.objects.filter(owner=ada.owner).update(margin=60, own_margin=own_margin)
        assert fill_queue() == queued


def test_a_new_ladder_at_a_usual_table_shows_its_house_bots_held_before_any_game(usual, table):
    rows = table(usual)
    random, greedy, search = (rows[f"house:{name}"] for name in ("random", "greedy", "search"))
    assert random["rating"] < greedy["rating"] == 1500 < search["rating"]
    assert (search["interval"], search["provisional"]) == ([search["rating"]] * 2, False)


def test_no_result_moves_a_held_rating_even_for_a_moment(worker, ladder, monkeypatch, table):
    measured(monkeypatch, ladder, 123)
    settle_changed_seasons()
    play_rated(worker, ladder, house(ladder, "greedy"), house(ladder, "random"), deals=6)
    assert rating_of(house(ladder, "random")).value == 1377
    assert table(ladder)["house:random"]["rating"] == 1377
    assert fill_queue() == 0


def test_new_gaps_move_the_open_season_and_leave_a_closed_one(worker, ladder, monkeypatch, table):
    measured(monkeypatch, ladder, 123)
    play_rated(worker, ladder, house(ladder, "greedy"), house(ladder, "random"))
    first, before = ladder.season, table(ladder)
    services.open_season(ladder)
    assert table(ladder)["house:random"]["rating"] == 1377
    measured(monkeypatch, ladder, 400)
    assert table(ladder)["house:random"]["rating"] == 1100
    assert table(ladder, first) == before


@pytest.mark.slow
def test_a_boss_s_new_version_must_be_beaten_afresh(worker, ladder, climber, monkeypatch, table):
    beat_random(worker, ladder, climber, 7)
    assert table(ladder)["bot"]["league"] == "bronze"
    monkeypatch.setattr(installed, "RANDOM", replace(installed.RANDOM, version=2))
    services.bring_up_to_date(ladder)
    assert (ladder.season.number, table(ladder)["bot"]["league"]) == (1, "wood")


@pytest.mark.slow
def test_a_league_outlasts_a_boss_that_leaves(worker, ladder, climber, table):
    beat_random(worker, ladder, climber, 7)
    retire(house(ladder, "random").bot)
    services.bring_up_to_date(ladder)
    assert table(ladder)["bot"]["league"] == "bronze"


def test_a_season_from_before_leagues_is_rated_as_it_was_then(worker, ladder, table, client):
    Rating.objects.update(held=None, is_boss=False)
    greedy = house(ladder, "greedy")
    play_rated(worker, ladder, greedy, house(ladder, "random"), deals=3)
    rows = table(ladder)
    pairs = HeadToHead.objects.values_list("first", "second", "wins", "ties", "losses")
    _, margin = fit(pairs, 2, rating_of(greedy).pk)[rating_of(greedy).pk]
    assert rows["house:greedy"]["interval"] == pytest.approx([1500 - margin, 1500 + margin])
    assert {row["league"] for row in rows.values()} == {None}
    assert "Wood" not in client.get("/ladders/duel/").text

    heading, *matches = (line.decode() for line in exported_results(ladder.season))
    old = {k: v for k, v in json.loads(heading).items() if k not in ("house", "held", "bosses")}
    assert recompute([json.dumps(old), *matches]) == recompute([heading, *matches])


def test_an_upgrade_counts_the_matches_that_were_played_before_it(worker, usual):
    greedy, random = house(usual, "greedy"), house(usual, "random")
    for seated in [(greedy, random, random), (random, greedy, greedy)] * 2:
        play_rated(worker, usual, *seated)
    counts = HeadToHead.objects.values_list("matches_won", "matches_tied", "matches_lost")
    counted = counts.get()
    HeadToHead.objects.update(matches_won=0, matches_tied=0, matches_lost=0)
    migration = import_module("snowpit.ratings.migrations.0003_count_matches")
    migration.count_matches(apps, SimpleNamespace(connection=connection))
    assert (counts.get(), sum(counted)) == (counted, 4)
