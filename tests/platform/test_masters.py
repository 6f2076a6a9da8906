"""house:expert and house:master on a site, with a compiler and without."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.urls import reverse

from arena.house import master
from snowpit.accounts import limits
from snowpit.background.worker import MatchWorker
from snowpit.bots.versions import retire
from snowpit.challenges.services import challenge
from snowpit.classes.selectors import references
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.maintenance.preparation import prepare
from snowpit.matches.masters import follow_the_workers
from snowpit.matches.models import Match, Seat
from snowpit.matches.waits import wait_for
from snowpit.operations.models import Flag, Worker
from snowpit.play import services as play
from snowpit.play.models import Sitting
from snowpit.ratings.models import Rating
from tests.platform.competitions.classroom import (
    admitted,
    make_private,
    play_milestones,
    set_milestone,
)
from tests.platform.playing import FIRST_MOVE, house, queue_rated, rating_of
from tests.platform.test_play import first_legal, send, start
from tests.platform.workbench.bench import started

GAME = "snowman-meltdown"


@pytest.fixture
def ladder(db, settings):
    """As a site had it before there were masters, and then upgraded."""
    ladder = Ladder(slug="duel", title="Duel", game=GAME, variant="standard", players=2)
    save_ladder(ladder)
    assert playing(ladder) == {"random", "greedy", "search"}
    settings.MASTERS_PLAY = True
    save_ladder(ladder)
    return ladder


@pytest.fixture
def bare_worker(db, equipment):
    worker = MatchWorker(replace(equipment, masters=[]))
    worker.name = "bare"
    worker.report()
    return worker


@pytest.fixture
def lose_compiler(monkeypatch):
    return lambda: monkeypatch.setattr(master, "is_built", lambda game: False)


def playing(ladder):
    active = ladder.bots.filter(submissions__status="active", name__startswith="house:")
    return {bot.name.removeprefix("house:") for bot in active}


def test_an_upgrade_seats_them_in_the_season_that_is_open(ladder, staff):
    assert {"expert", "master"} < playing(ladder)
    assert rating_of(house(ladder, "master")).season.number == 1
    assert house(ladder, "master") in references(make_private(ladder, staff))


def test_only_a_worker_that_has_the_master_claims_its_matches(ladder, ada, bare_worker, equipment):
    bot, expert = admitted(ada, ladder).bot, house(ladder, "expert")
    matches = [
        challenge(ada, bot, [expert.bot], [], 1),
        queue_rated(ladder, expert, house(ladder, "greedy")),
    ]
    assert not bare_worker.play_one()
    assert wait_for(matches[0]).reason.startswith("No worker that can play this match")
    MatchWorker(equipment).play_waiting_matches()
    assert list(Match.objects.values_list("status", "failures")) == [("finished", 0)] * 2


def test_they_leave_while_no_worker_has_them_and_return_with_their_ratings(ladder, bare_worker):
    expert = house(ladder, "expert")
    rating, queued = rating_of(expert), queue_rated(ladder, expert, house(ladder, "greedy"))
    retire(house(ladder, "master").bot)
    follow_the_workers()
    queued.refresh_from_db()
    assert (playing(ladder), queued.status) == ({"random", "greedy", "search"}, "cancelled")
    assert "snowpit doctor" in Flag.objects.get().text

    Worker.objects.update(masters=[GAME])
    follow_the_workers()
    assert playing(ladder) == {"random", "greedy", "search", "expert"}
    assert rating_of(house(ladder, "expert")) == rating


def test_they_stay_while_the_workers_restart(ladder):
    follow_the_workers()
    assert "master" in playing(ladder)


def test_an_operator_can_turn_them_off(ladder, worker, settings, client):
    settings.MASTERS_PLAY = False
    follow_the_workers()
    assert playing(ladder) == {"random", "greedy", "search"}
    assert "house:master" not in client.get(reverse("play", args=[GAME])).text


@pytest.mark.slow
def test_a_milestone_waits_for_its_master_and_takes_no_other_bot(
    ladder, ada, staff, bare_worker, equipment, lose_compiler, monkeypatch
):
    make_private(ladder, staff, ada)
    expert = house(ladder, "expert")
    milestone = set_milestone(ladder, expert, games=2)
    admitted(ada, ladder)
    play_milestones(bare_worker)
    lose_compiler()
    prepare()
    follow_the_workers()
    play_milestones(bare_worker)
    monkeypatch.undo()
    play_milestones(MatchWorker(equipment))
    milestone.refresh_from_db()
    assert (milestone.reference, milestone.series.get().games) == (expert, 2)
    assert not Match.objects.filter(failures__gt=0).exists()


def test_a_run_may_name_one_if_a_worker_has_it(ladder, ada, worker):
    started(ada, ladder, opponents=["house:expert"])
    worker.play_waiting_matches()
    assert Seat.objects.get(submission=house(ladder, "expert")).match.status == "finished"
    Worker.objects.update(masters=[])
    with pytest.raises(Refused, match=r"'house:expert' cannot be played"):
        started(ada, ladder, opponents=["house:expert"])


@pytest.mark.parametrize(("league", "meets"), [("silver", "greedy"), ("gold", "expert")])
def test_a_comparison_draws_them_only_for_a_bot_that_is_past_the_search(ladder, ada, league, meets):
    for bot in ladder.bots.exclude(name="house:expert"):
        retire(bot)
    old, new = admitted(ada, ladder), admitted(ada, ladder, source=FIRST_MOVE)
    Rating.objects.filter(pk=rating_of(old).pk).update(league=league)
    matches = ComparisonRunner(compare(ada, new, old)).matches()
    opponents = Seat.objects.filter(match__in=matches, entrant=1)
    assert {seat.submission.bot.name for seat in opponents} == {f"house:{meets}"}


def sit(client):
    assert start(client, GAME, opponent="house:expert", players=2).status_code == 302
    return Sitting.objects.get()


def play_until_refused(client, sitting):
    for _ in range(12):
        answer = send(client, sitting, sitting.turn, first_legal(sitting))
        if answer.status_code != 200:
            break
        sitting.refresh_from_db()
    return answer


def test_one_visitor_gets_only_so_much_of_their_thinking(ladder, client, monkeypatch):
    sitting = sit(client)
    monkeypatch.setattr(play, "MASTERS_MOVES_A_MINUTE", 4)
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 60))
    refusal = play_until_refused(client, sitting)
    assert refusal.status_code == 429
    assert refusal.json()["detail"].startswith("The limit on masters' moves for one visitor is 4")
    client.defaults["REMOTE_ADDR"] = "127.0.0.2"
    assert send(client, sitting, sitting.turn, first_legal(sitting)).status_code == 200


def test_the_play_page_says_when_they_are_absent(ladder, client, lose_compiler):
    sitting = sit(client)
    assert "are absent" not in client.get(reverse("play", args=[GAME])).text
    lose_compiler()
    page = client.get(reverse("play", args=[GAME])).text
    assert "house:master are absent" in page
    assert 'value="house:master"' not in page
    assert client.get(sitting.get_absolute_url()).status_code == 200
    assert "no longer has house:expert" in play_until_refused(client, sitting).json()["detail"]


@pytest.mark.parametrize(("game", "says_so"), [("snowball-fight", True), (GAME, False)])
def test_a_ladder_that_luck_rules_says_that_it_is_a_warm_up(db, client, game, says_so):
    prepare()
    assert ("is a warm-up" in client.get(reverse("ladder", args=[game])).text) == says_so
