import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from arena import house as house_bots
from arena.replay import read_replay, verify
from snowpit.bots.versions import judge
from snowpit.cli import app
from snowpit.errors import Refused
from snowpit.ladders import services
from snowpit.matches.files import read_replays
from snowpit.matches.rulings import disqualify, void_match
from snowpit.operations.models import Flag
from snowpit.ratings.counting import revise
from snowpit.ratings.selectors import head_to_head
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.playing import (
    FIRST_MOVE,
    LAST_MOVE,
    house,
    judged,
    play_rated,
    queue_rated,
    rating_of,
    upload,
)


@pytest.fixture
def rivals(worker, ladder, ada, bob):
    """Two uploads, each having played the anchor and the other."""
    first, second = judged(worker, ada, ladder, "a"), judged(worker, bob, ladder, "b", FIRST_MOVE)
    greedy = house(ladder, "greedy")
    for table in [(first, greedy), (greedy, second), (second, first)]:
        play_rated(worker, ladder, *table, deals=3)
    settle_changed_seasons()
    return first, second


@pytest.fixture
def published(api):
    def table():
        settle_changed_seasons()
        return api().get("/api/v1/ladders/duel/standings/").json()["results"]

    return table


@pytest.fixture
def recompute(api, tmp_path):
    def run(change=lambda text: text, encoding="utf-8"):
        exported = api().get("/api/v1/ladders/duel/results/").getvalue().decode()
        (tmp_path / "duel.jsonl").write_text(change(exported), encoding)
        return CliRunner().invoke(app, ["standings", str(tmp_path / "duel.jsonl"), "--json"])

    return run


def assert_same_table(published, recomputed):
    rows = json.loads(recomputed.stdout)["standings"]
    assert rows == [{name: row[name] for name in rows[0]} for row in published]


def test_a_result_moves_the_ratings_at_once_and_the_fit_then_anchors_them(worker, ladder):
    greedy, random = house(ladder, "greedy"), house(ladder, "random")
    play_rated(worker, ladder, greedy, random, deals=50)
    assert rating_of(greedy).value > 1500 > rating_of(random).value
    assert rating_of(random).interval is None
    settle_changed_seasons()
    settled = rating_of(random)
    assert (rating_of(greedy).value, settled.provisional) == (1500, False)
    assert settled.interval[0] < settled.value < settled.interval[1] < 1500
    assert [(point.games, point.value) for point in settled.points.all()] == [(100, settled.value)]


@pytest.mark.slow
def test_a_head_to_head_record_agrees_with_the_games(rivals):
    match = rivals[0].seats.latest("match").match
    wins = sum(first < second for second, first in match.ranks_by_entrant())
    records = {r.opponent.submission: r for r in head_to_head(rating_of(rivals[0]))}
    assert (records[rivals[1]].wins, records[rivals[1]].games, len(records)) == (wins, 6, 2)


def test_a_seed_is_hidden_until_played_and_then_accounts_for_the_deals(worker, ladder, api):
    match = queue_rated(ladder, house(ladder, "greedy"), house(ladder, "random"))
    before = api().get(f"/api/v1/matches/{match.pk}/")
    assert match.seed not in before.text
    worker.play_waiting_matches()
    after = api().get(f"/api/v1/matches/{match.pk}/").json()
    assert (after["seed"], after["seed_hash"]) == (match.seed, before.json()["seed_hash"])
    match.refresh_from_db()
    replay = read_replay(read_replays(match)[0])
    verify(replay)
    assert replay.seed == match.seed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.slow
def test_exported_results_give_the_same_table_offline(rivals, published, recompute, encoding):
    as_on_windows = recompute(lambda text: text.replace("\n", "\r\n"), encoding)
    assert_same_table(published(), as_on_windows)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text[:-20], "Line 4 is not part of a ladder's results"),
        (lambda text: text[: text.rindex("{")], "should hold 3 matches, and holds 2"),
        (lambda text: text + text.splitlines()[-1], "appears twice"),
        (lambda text: text.replace('"seed":"', '"seed":"0'), "does not give its published hash"),
        (lambda text: "", "Line 1"),
    ],
)
@pytest.mark.slow
def test_an_export_that_is_damaged_is_told_how(rivals, recompute, change, said):
    outcome = recompute(change)
    assert outcome.exit_code == 1
    assert said in outcome.stderr


@pytest.mark.slow
def test_voiding_a_match_puts_the_ratings_back(rivals, worker, ladder, staff, published, recompute):
    before = published()
    match = play_rated(worker, ladder, *rivals, deals=5)
    assert published() != before
    void_match(match, staff, "Played during maintenance.")
    assert published() == before
    assert (match.ruling.by, match.ruling.reason) == (staff, "Played during maintenance.")
    assert_same_table(before, recompute())
    with pytest.raises(Refused, match="is void"):
        void_match(match, staff, "Again.")


@pytest.mark.slow
def test_a_ruling_needs_a_reason(rivals, staff):
    with pytest.raises(Refused, match="Give a reason"):
        disqualify(rivals[0].bot, staff, "  ")


def test_a_disqualified_bot_leaves_no_trace_in_the_ratings_and_cannot_return(
    worker, ladder, ada, staff, published, recompute
):
    greedy, random = house(ladder, "greedy"), house(ladder, "random")
    play_rated(worker, ladder, greedy, random, deals=3)
    before = [(row["bot"], row["rating"]) for row in published()]
    cheat = judged(worker, ada, ladder)
    for opponent in (greedy, random):
        play_rated(worker, ladder, cheat, opponent, deals=3)
    disqualify(cheat.bot, staff, "Copied.")
    assert [(row["bot"], row["rating"]) for row in published()] == before
    assert_same_table(published(), recompute())
    for name, source in [("bot", FIRST_MOVE), ("new name", LAST_MOVE)]:
        with pytest.raises(Refused, match="disqualified"):
            upload(ada, ladder, name, source)


@pytest.mark.slow
def test_a_bot_that_faults_in_most_games_is_suspended_with_the_reason(worker, ladder, ada):
    bot = upload(ada, ladder, source="raise SystemExit")
    judge(bot, None)
    bot.seats.get().match.delete()
    play_rated(worker, ladder, bot, house(ladder, "random"), deals=9)
    bot.refresh_from_db()
    assert bot.status == "active"
    play_rated(worker, ladder, bot, house(ladder, "random"), deals=1)
    bot.refresh_from_db()
    assert bot.status == "suspended"
    assert "faulted in 20 of its last 20 games, most lately with 'crash'" in bot.reason
    assert not bot.entries.get().listed


@pytest.mark.slow
def test_owners_whose_results_are_lopsided_are_flagged_once(rivals, ladder):
    totals = ladder.season.head_to_heads
    totals.update(wins=500, ties=0, losses=500)
    for thrown in (False, True, True):
        if thrown:
            totals.filter(first=rating_of(rivals[0])).update(wins=1000, losses=0)
        revise(ladder.season.pk)
        settle_changed_seasons()
        assert Flag.objects.count() == thrown
    assert Flag.objects.get().text.startswith("ada scored 100% against bob over 1000 games")


@pytest.mark.slow
def test_a_new_anchor_opens_a_new_season_and_the_old_table_stands(
    rivals, worker, ladder, monkeypatch
):
    old_season, old_rating = ladder.season, rating_of(rivals[0])
    straggler = queue_rated(ladder, *rivals)
    greedy = house_bots.stand_in(ladder.game_rules)
    monkeypatch.setattr(house_bots, "_greedy", lambda game: replace(greedy, version=99))
    services.bring_up_to_date(ladder)
    worker.play_waiting_matches()

    assert (ladder.season.number, house(ladder, "greedy").version) == (2, 99)
    assert rating_of(rivals[0]).games == 0
    assert old_season.ratings.get(pk=old_rating.pk).games == old_rating.games
    assert old_season.entries.filter(listed=True).count() == 4
    straggler.refresh_from_db()
    assert (straggler.status, straggler.counted) == ("cancelled", False)
