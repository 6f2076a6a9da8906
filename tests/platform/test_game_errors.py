"""A game's own failure voids the match, tells staff where, and costs no bot anything."""

import pytest
from django.urls import reverse

from arena.ratings.matchmaking import MOST_FRUITLESS
from snowpit.challenges.services import challenge
from snowpit.classes.waits import wait_for_tests
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.selectors import comparisons_left
from snowpit.comparisons.services import compare
from snowpit.matches.game_errors import give_the_game_another_try
from snowpit.matches.models import Match
from snowpit.matches.quotas import challenges_left, minutes_left
from snowpit.operations.models import Flag
from snowpit.play.models import Sitting
from snowpit.tournaments.runner import TournamentRunner
from tests.platform.competitions import classroom
from tests.platform.competitions.classroom import admitted
from tests.platform.playing import (
    FIRST_MOVE,
    house,
    judged,
    ladder_of,
    play_rated,
    play_until_idle,
    queue_rated,
    rating_of,
)
from tests.platform.tournaments.events import copy_of, play_on, started
from tests.platform.workbench.bench import Tab
from tests.sittings import seated

pytestmark = pytest.mark.usefixtures("fixed_seeds")

WHERE = "in check: KeyError"


@pytest.fixture
def fragile(db, tiny_games):
    return ladder_of("fragile")


def test_only_those_who_run_the_ladder_are_told_where(
    fragile, break_in, ada, bob, staff, worker, client, api
):
    classroom.make_private(fragile, bob, ada)
    bot = admitted(ada, fragile)
    match = queue_rated(fragile, bot, house(fragile, "greedy"))
    break_in("_apply")
    worker.play_waiting_matches()
    match.refresh_from_db()
    assert (match.status, match.attempt, match.counted) == ("void", 1, False)
    assert (rating_of(bot).games, rating_of(bot).faults) == (0, 0)

    for user, is_told in [(staff, True), (bob, True), (ada, False)]:
        client.force_login(user)
        page, found = client.get(f"/matches/{match.pk}/").text, f"/api/v1/matches/{match.pk}/"
        assert "The game itself failed" in page
        assert "The game itself failed" in api(user).get(found).json()["void_reason"]
        for text in (page, client.get("/ladders/fragile/").text, api(user).get(found).text):
            assert [WHERE in text, match.seed in text, "step 1" in text] == [is_told] * 3
    client.force_login(staff)
    assert WHERE in client.get("/status/").text


def test_an_upload_waits_for_the_game_to_be_mended(fragile, break_in, ada, worker, client, api):
    break_in("view")
    submission = judged(worker, ada, fragile)
    trial = Match.objects.get()
    assert (submission.status, trial.status, trial.attempt) == ("pending", "failed", 3)
    client.force_login(ada)
    assert "The game itself failed" in client.get(reverse("submission", args=[submission.pk])).text
    told = api(ada).get(f"/api/v1/submissions/{submission.pk}/").json()
    assert "The game itself keeps failing" in told["set_aside"]

    break_in("")
    give_the_game_another_try(fragile)
    worker.play_waiting_matches()
    submission.refresh_from_db()
    assert submission.status == "active"


def test_a_ladder_gives_up_on_a_broken_game_until_the_next_start(fragile, break_in, ada, worker):
    bot = admitted(ada, fragile)
    break_in("draw")
    assert MOST_FRUITLESS <= play_until_idle(worker) <= 3 * MOST_FRUITLESS
    assert set(Match.objects.values_list("status", flat=True)) == {"void"}
    assert Flag.objects.count() == 1

    break_in("")
    give_the_game_another_try(fragile)
    play_until_idle(worker, most=1)
    assert rating_of(bot).games


def test_no_allowance_is_spent(fragile, break_in, ada, worker, client):
    def allowances():
        purposes = [Match.Purpose(each) for each in ("challenge", "comparison", "practice")]
        minutes = [minutes_left(ada, purpose) for purpose in purposes]
        return challenges_left(ada), comparisons_left(ada), minutes

    old, new = admitted(ada, fragile, source=FIRST_MOVE), admitted(ada, fragile)
    before = allowances()
    break_in("scores")
    challenge(ada, new.bot, [], [old], 1)
    comparison = compare(ada, new, old)
    run = Tab.on_new_draft(ada, fragile).run(worker)
    ComparisonRunner.advance_all()
    assert run["reason"].startswith("The game itself failed")
    assert not Match.objects.exclude(status="void").exists()
    assert allowances() == before
    client.force_login(ada)
    assert "The game itself failed" in client.get(f"/comparisons/{comparison.pk}/").text


def test_a_tournament_plays_new_deals_after_one_error(fragile, break_in, ada, worker, client):
    bot = admitted(ada, fragile)
    cup = started([bot, copy_of(bot, "twin")], format="knockout")
    TournamentRunner.advance_all()
    break_in("draw")
    assert worker.play_one()
    break_in("")
    assert play_on(worker, cup).status == "finished"
    void, played = Match.objects.order_by("pk")
    assert (void.status, played.status, void.seed == played.seed) == ("void", "finished", False)
    assert client.get(reverse("tournament-matches", args=[cup.pk])).status_code == 200


def test_events_say_that_they_wait_for_a_game_that_keeps_failing(
    fragile, break_in, ada, staff, worker, client
):
    bot = admitted(ada, fragile)
    break_in("draw")
    cup = play_on(worker, started([bot, copy_of(bot, "twin")], format="knockout"))
    statuses = Match.objects.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["void", "void", "failed"]
    assert "1 match has been set aside" in client.get(f"/tournaments/{cup.pk}/").text
    classroom.make_private(fragile, staff, ada)
    classroom.reach_deadline(milestone := classroom.set_milestone(fragile))
    classroom.play_milestones(worker)
    assert "The game itself keeps failing" in wait_for_tests(milestone).reason

    break_in("")
    give_the_game_another_try(fragile)
    assert play_on(worker, cup).status == "finished"
    classroom.play_milestones(worker)
    assert milestone.series.get(final=True).finished


@pytest.mark.parametrize("where", ["_apply", "choose", "illegal", "narrate", "view", "__init__"])
def test_a_visitor_is_told_that_the_game_failed(fragile, break_in, client, where):
    sitting = seated("fragile", seat=0)
    Sitting.objects.update(opponent="house:greedy")
    break_in(where)
    answer = client.post(f"{sitting.get_absolute_url()}moves/", {"turn": 0, "move": "1"})
    assert answer.status_code == 503
    assert "fragile itself has failed" in answer.text
    assert "SECRET" not in answer.text
    assert sitting.seed in Flag.objects.get().text
    assert Sitting.objects.get().turn == 0


def test_nor_can_a_broken_game_be_started_or_shown(fragile, break_in, client, worker):
    match = play_rated(worker, fragile, house(fragile, "greedy"), house(fragile, "random"))
    sitting = seated("fragile")
    break_in("narrate")
    assert client.get(reverse("reel", args=[match.pk, 0])).status_code == 503
    assert f"Showing game 1 of {match}" in Flag.objects.get().text
    assert client.get(sitting.get_absolute_url()).status_code == 503
    break_in("__init__")
    form = {"opponent": "house:greedy", "players": 2, "variant": "standard"}
    assert client.post("/play/fragile/", form).status_code == 503
