from itertools import product

import pytest

from arena.ratings import matchmaking
from arena.ratings.matchmaking import Contender
from snowpit.bots.versions import retire
from snowpit.matches import planning
from snowpit.matches.models import Match
from snowpit.matches.scheduling import fill_queue
from snowpit.ratings.models import Rating
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.playing import FIRST_MOVE, house, judged, rating_of


@pytest.mark.slow
def test_house_bots_play_until_their_ratings_settle_and_then_the_ladder_idles(worker, ladder):
    for _ in range(200):
        if not fill_queue():
            break
        worker.play_waiting_matches()
        settle_changed_seasons()
    assert fill_queue() == 0
    anchor, random = rating_of(house(ladder, "greedy")), rating_of(house(ladder, "random"))
    assert (anchor.interval, anchor.provisional, random.provisional) == ((1500, 1500), False, False)
    assert random.margin <= 30 or random.games >= 1000
    assert random.margin <= 60


def test_the_queue_is_kept_one_match_deep_for_each_worker(worker, ladder):
    assert [fill_queue(), fill_queue()] == [1, 0]


def test_nothing_is_queued_with_no_worker_to_play_it(ladder):
    assert fill_queue() == 0


def test_a_new_version_is_seated_first_and_never_against_its_own_owner(worker, ladder, ada):
    judged(worker, ada, ladder, "old", FIRST_MOVE)
    Rating.objects.update(games=200, margin=100)
    new = judged(worker, ada, ladder, "new")
    fill_queue()
    seats = Match.objects.get(purpose="ladder").seats.all()
    assert (seats[0].submission, seats[1].submission.is_house) == (new, True)


def test_a_ladder_with_one_bot_or_none_is_fine(worker, ladder):
    for name in ("random", "greedy"):
        retire(house(ladder, name).bot)
        assert fill_queue() == 0


def test_a_closed_ladder_does_not_play(worker, ladder):
    ladder.is_open = False
    ladder.save()
    assert fill_queue() == 0


@pytest.mark.parametrize("is_house", [False, True], ids=["an upload", "a house bot"])
@pytest.mark.slow
def test_the_shortlist_holds_just_the_bots_that_need_games(
    worker, ladder, ada, monkeypatch, is_house
):
    monkeypatch.setattr(matchmaking, "LEADERS", 0)
    upload = judged(worker, ada, ladder)
    rating = Rating.objects.filter(pk=rating_of(house(ladder, "random") if is_house else upload).pk)
    Rating.objects.update(games=500, margin=1)
    for games, margin in product(
        [11, 12, 99, 100, 999, 1000, 4999, 5000], [None, 0, 20, 21, 30, 31]
    ):
        rating.update(games=games, margin=margin)
        needed = Contender(1, 1, games, margin, house=is_house).need > 1
        assert fill_queue() == needed, (games, margin)
        Match.objects.filter(status="queued").update(status="cancelled")


def test_a_new_version_is_found_in_a_field_longer_than_the_shortlist(
    worker, ladder, ada, monkeypatch
):
    monkeypatch.setattr(planning, "SHORTLIST", 1)
    monkeypatch.setattr(matchmaking, "LEADERS", 0)
    Rating.objects.update(games=200, margin=100)
    new = judged(worker, ada, ladder)
    for _ in range(10):
        assert fill_queue() == 1
        assert Match.objects.get(status="queued").seats.first().submission == new
        Match.objects.filter(status="queued").update(status="cancelled")
