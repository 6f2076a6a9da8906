from snowpit.bots.versions import retire
from snowpit.matches.models import Match
from snowpit.matches.scheduling import fill_queue
from snowpit.ratings.models import Rating
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.playing import FIRST_MOVE, house, judged


def test_house_bots_play_until_their_ratings_settle_and_then_the_ladder_idles(worker, ladder):
    for _ in range(200):
        if not fill_queue():
            break
        worker.play_waiting_matches()
        settle_changed_seasons()
    assert fill_queue() == 0
    settled = Rating.objects.filter(entries__listed=True)
    assert [(r.provisional, r.margin <= 30) for r in settled] == [(False, True)] * 2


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
