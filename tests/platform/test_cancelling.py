"""Calling off a match that is queued or running."""

import pytest

from snowpit.challenges.services import challenge
from snowpit.classes.runner import MilestoneRunner
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.errors import Refused
from snowpit.ladders.services import close_ladder
from snowpit.matches import queue
from snowpit.matches.models import Match
from snowpit.matches.rulings import cancel_match, disqualify, void_match
from snowpit.matches.stints import Stint
from tests.platform.competitions.classroom import admitted, make_private, set_milestone
from tests.platform.playing import FIRST_MOVE, house, queue_rated, rating_of, upload
from tests.platform.tournaments.events import play_on, started


@pytest.fixture
def rivals(ladder, ada, bob):
    return admitted(ada, ladder), admitted(bob, ladder)


@pytest.fixture
def cancel(api):
    def post(user, match, reason="Too slow"):
        return api(user).post(f"/api/v1/matches/{match.pk}/cancel/", {"reason": reason}).status_code

    return post


def statuses():
    return set(Match.objects.values_list("status", flat=True))


def test_whoever_asked_may_cancel_and_their_opponent_may_not(rivals, ada, bob, cancel, api):
    match = challenge(ada, rivals[0].bot, [rivals[1].bot], [], 1)
    assert [cancel(bob, match), cancel(ada, match, " ")] == [403, 400]
    assert [cancel(ada, match), cancel(ada, match)] == [204, 400]
    shown = api(bob).get(f"/api/v1/matches/{match.pk}/").json()
    assert [shown[name] for name in ("status", "cancel_reason", "void_reason", "wait")] == [
        *("cancelled", "Too slow", None, None)
    ]


def test_a_rated_match_is_for_its_organisers_to_cancel(rivals, ladder, ada, bob, cancel):
    make_private(ladder, bob, ada)
    match = queue_rated(ladder, *rivals)
    Match.objects.update(sponsor=ada.owner)
    assert [cancel(ada, match), cancel(bob, match)] == [403, 204]


def test_a_running_match_stops_and_leaves_nothing(
    rivals, ladder, worker, staff, monkeypatch, tmp_path
):
    match, games = queue_rated(ladder, *rivals, deals=8), []

    def between_games(*_):
        games.append(1)
        with pytest.raises(Refused, match="Cancel it instead"):
            void_match(match, staff, "Too slow")
        cancel_match(match, staff, "Too slow")
        worker.report()

    monkeypatch.setattr(Stint, "should_give_way", between_games)
    worker.play_waiting_matches()
    assert (statuses(), len(games), rating_of(rivals[0]).games) == ({"cancelled"}, 1, 0)
    assert list(tmp_path.rglob("*.gz")) == []


def test_a_cancelled_trial_gives_its_upload_a_verdict(ladder, ada, bob, cancel):
    playing, pending = admitted(ada, ladder), upload(ada, ladder, source=FIRST_MOVE)
    assert [cancel(user, Match.objects.get()) for user in (bob, ada)] == [404, 204]
    for each in (playing, pending):
        each.refresh_from_db()
    assert (playing.status, pending.status) == ("active", "rejected")
    assert pending.reason == "Its trial was cancelled: Too slow"


def test_a_comparison_stops_with_its_match(ladder, ada, cancel):
    comparison = compare(ada, admitted(ada, ladder), admitted(ada, ladder, source=FIRST_MOVE))
    assert cancel(ada, Match.objects.first()) == 204
    ComparisonRunner.advance_all()
    comparison.refresh_from_db()
    assert (comparison.status, statuses()) == ("stopped", {"cancelled"})
    assert "Too slow" in comparison.notice


def test_a_tournament_plays_another_in_its_place(rivals, worker, ada, staff, cancel):
    cup = started(rivals)
    assert [cancel(user, Match.objects.get()) for user in (ada, staff)] == [403, 204]
    assert (play_on(worker, cup).status, statuses()) == ("finished", {"cancelled", "finished"})


def test_a_disqualification_cancels_all_that_the_bot_has_in_play(rivals, ladder, ada, staff):
    make_private(ladder, staff, ada)
    set_milestone(ladder)
    MilestoneRunner.advance_all()
    challenge(ada, rivals[0].bot, [rivals[1].bot], [], 1)
    queue_rated(ladder, *rivals)
    assert all(queue.claim("worker", ["python"]) for _ in range(3))
    others = queue_rated(ladder, rivals[1], house(ladder, "random"))
    disqualify(rivals[0].bot, staff, "Copied")
    MilestoneRunner.advance_all()
    assert list(Match.objects.exclude(status="cancelled")) == [others]


def test_closing_the_season_cancels_its_matches_and_challenges_but_no_trial(rivals, ladder, ada):
    challenge(ada, rivals[0].bot, [rivals[1].bot], [], 1)
    queue_rated(ladder, *rivals)
    assert all(queue.claim("worker", ["python"]) for _ in range(2))
    upload(ada, ladder)
    close_ladder(ladder)
    assert [match.purpose for match in Match.objects.exclude(status="cancelled")] == ["trial"]
