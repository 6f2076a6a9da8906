"""Reviews on the site: asking, the workers, what is kept, and who may see it."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from arena.house import master
from arena.replay import decode_replay
from arena.review import review_of
from snowpit.background.scheduler import dispatch
from snowpit.background.worker import MatchWorker
from snowpit.matches import shares, stints
from snowpit.matches.files import read_replays
from snowpit.matches.models import Match
from snowpit.matches.pruning import prune
from snowpit.operations.equipment import Equipment
from snowpit.operations.models import Worker
from snowpit.profile.deletion import delete_account
from snowpit.reviews import queue, services
from snowpit.reviews.models import Review
from snowpit.reviews.running import run_review
from tests.platform.competitions.classroom import make_private
from tests.platform.playing import house, play_rated, queue_rated
from tests.platform.reviewing import kept_review, reviewed_ladder
from tests.reviews import quick_master  # noqa: F401

pytestmark = pytest.mark.usefixtures("quick_master")


@pytest.fixture
def equipment():
    """A review needs no sandbox, and nor do house bots."""
    return Equipment(None)


@pytest.fixture
def ladder(db):
    return reviewed_ladder()


@pytest.fixture
def table(ladder):
    return house(ladder, "random"), house(ladder, "greedy")


@pytest.fixture
def match(worker, ladder, table):
    return play_rated(worker, ladder, *table, deals=2)


def address(match, index=0):
    return f"/api/v1/matches/{match.pk}/reviews/{index}/"


def refusal(response):
    return response.status_code, response.json()["error"]["message"]


def make_overdue(**time):
    Review.objects.update(due_at=timezone.now() - timedelta(**time))


def test_a_worker_makes_it_once_from_the_first_askers_share(api, worker, match, ada, bob):
    assert api().get(address(match, 1)).status_code == 404
    assert api().post(address(match, 1)).status_code == 401
    asked = api(ada).post(address(match, 1))
    assert (asked.status_code, asked.json()["findings"]) == (202, None)
    assert api(bob).post(address(match, 1)).status_code == 202
    assert worker.play_one()
    assert api(bob).post(address(match, 1)).status_code == 200
    assert not worker.play_one()

    local = review_of(decode_replay(read_replays(match)[1]))
    assert Review.objects.get().findings == local
    shown = api().get(address(match, 1)).json()["findings"]
    assert [move["best"] for move in shown["moves"]] == [move.best for move in local.moves]
    used = shares.used_lately([shares.share_key(user.owner_id) for user in (ada, bob)])
    assert [seconds > 0 for seconds in used.values()] == [True, False]
    assert api(ada).post(address(match, 4)).status_code == 404


def test_a_game_that_cannot_be_seen_cannot_be_asked_for(api, match, ada):
    kept_review(match, 0, ada)
    Match.objects.update(sealed=True)
    assert api(ada).get(address(match)).status_code == 404
    assert api(ada).post(address(match, 1)).status_code == 404


def test_an_impossible_address_is_not_found(client, match):
    huge = 10**30
    games = [f"/matches/{huge}/games/0/review/", f"/matches/{match.pk}/games/{huge}/review/"]
    version = f"/submissions/{huge}/costliest-moves/"
    for path in (*games, version, f"/api/v1{version}", address(match, huge)):
        assert client.get(path).status_code == 404, path


def test_the_quota_counts_new_reviews_alone(api, worker, match, ada, bob, settings, monkeypatch):
    settings.REVIEWS_PER_DAY = 2
    monkeypatch.setattr(services, "MOST_WAITING", 1)
    api(ada).post(address(match, 0))
    assert refusal(api(ada).post(address(match, 1)))[1].startswith("You have 1 reviews waiting")
    worker.play_one()
    api(ada).post(address(match, 1))
    status, message = refusal(api(ada).post(address(match, 2)))
    assert (status, "2 reviews in 24 hours" in message) == (429, True)
    assert api(ada).post(address(match, 0)).status_code == 200
    assert api(bob).post(address(match, 2)).status_code == 202


def test_it_goes_before_the_ladder_unless_its_asker_has_used_much(
    worker, ladder, table, match, ada, bob
):
    shares.charge(shares.share_key(ada.owner_id), 1000)
    routine = queue_rated(ladder, *table)
    rows = [services.ask_for_review(ada, match, 0), routine, services.ask_for_review(bob, match, 1)]
    for done in (rows[2], rows[1], rows[0]):
        worker.play_one()
        done.refresh_from_db()
        assert done.status == "finished"


def test_a_long_match_gives_way_to_it(worker, ladder, table, match, ada, monkeypatch):
    monkeypatch.setattr(stints, "FIRST_LOOK_SECONDS", 0)
    long = queue_rated(ladder, *table, deals=2)

    def ask_between_games():
        services.ask_for_review(ada, match, 0)

    monkeypatch.setattr(worker, "_checkpoint", ask_between_games)
    worker.play_one()
    long.refresh_from_db()
    assert (long.status, long.games_done) == ("queued", 1)


def test_another_worker_makes_it_when_the_first_has_died(worker, equipment, match, ada):
    services.ask_for_review(ada, match, 0)
    stale = queue.claim("frozen", equipment)
    assert not worker.play_one()
    make_overdue(seconds=1)
    queue.free_expired_leases()
    fresh = queue.claim("another", equipment)

    assert not queue.renew(stale)
    run_review(stale, lambda: None)
    assert Review.objects.get().status == "running"
    run_review(fresh, lambda: None)
    assert Review.objects.get().findings


def test_a_worker_that_is_stopping_hands_it_back(equipment, match, ada):
    services.ask_for_review(ada, match, 0)
    MatchWorker(equipment, stopping=lambda: True).play_one()
    assert list(Review.objects.values_list("status", "failures")) == [("queued", 0)]


def test_one_that_keeps_failing_is_free_and_can_be_asked_for_again(
    api, worker, match, ada, settings, monkeypatch
):
    settings.REVIEWS_PER_DAY = 1
    api(ada).post(address(match))
    with monkeypatch.context() as patch:
        patch.setattr(master, "weigh", lambda *_: 1 / 0)
        while worker.play_one():
            make_overdue(seconds=1)
    shown = api().get(address(match)).json()
    assert (shown["status"], shown["reason"]) == ("failed", queue.OUR_ERROR)
    assert api(ada).post(address(match)).status_code == 202
    worker.play_one()
    assert api().get(address(match)).json()["status"] == "finished"


def test_a_worker_with_no_compiled_master_leaves_it(api, worker, equipment, match, ada):
    api(ada).post(address(match))
    assert queue.count_waiting() == 1
    Worker.objects.all().delete()
    bare = MatchWorker(replace(equipment, masters=[]))
    bare.report()

    assert (bare.play_one(), queue.count_waiting()) == (False, 0)
    assert "No worker that has this game's master" in api().get(address(match)).json()["reason"]
    status, message = refusal(api(ada).post(address(match, 1)))
    assert (status, "master compiled" in message) == (503, True)
    make_overdue(days=2)
    queue.drop_unclaimed()
    assert api().get(address(match)).json()["reason"] == queue.NEVER_TAKEN


def test_the_scheduler_frees_a_dead_workers_review(equipment, match, ada):
    services.ask_for_review(ada, match, 0)
    queue.claim("dead", equipment)
    make_overdue(seconds=1)
    dispatch()
    assert Review.objects.get().status == "queued"


def test_it_and_its_game_outlive_pruning_and_its_asker(api, client, worker, match, ada, settings):
    api(ada).post(address(match, 1))
    reel = client.get(f"/matches/{match.pk}/games/1/reel/").json()
    settings.REPLAY_STORE_MB = 0
    prune()
    assert "has been pruned" in refusal(api(ada).post(address(match, 0)))[1]
    delete_account(ada)
    worker.play_one()

    assert client.get(f"/matches/{match.pk}/games/1/reel/").json() == reel
    page = client.get(f"/matches/{match.pk}/games/1/").text
    assert ("data-viewer" in page, "review-findings" in page) == (True, True)
    assert client.get(f"/matches/{match.pk}/games/0/reel/").status_code == 404


@pytest.mark.parametrize("where", ["ladders/duel/settings", "competitions/class"])
def test_organisers_turn_it_off_and_on(api, client, worker, ladder, table, match, ada, bob, where):
    make_private(ladder, bob, ada)
    kept_review(match, 0, ada)
    api(ada).post(address(match, 1))
    client.force_login(ada)
    pages = [f"/matches/{match.pk}/games/0/", f"/bots/{table[0].bot_id}/"]
    assert api(ada).patch(f"/api/v1/{where}/", {"reviews_off": True}).status_code == 403

    assert api(bob).patch(f"/api/v1/{where}/", {"reviews_off": True}).json()["reviews_off"]
    off = "The organisers of Duel have turned reviews off."
    assert refusal(api(ada).get(address(match, 0))) == (404, off)
    assert refusal(api(ada).post(address(match, 2))) == (400, off)
    for page in (client.get(each).text for each in pages):
        assert (off in page, "review-findings" in page, "#step=" in page) == (True, False, False)
    assert not worker.play_one()

    api(bob).patch(f"/api/v1/{where}/", {"reviews_off": False})
    assert "review-findings" in client.get(pages[0]).text
    assert worker.play_one()


def test_a_game_with_no_master_says_so(api, client, match, table, ada, monkeypatch):
    monkeypatch.setattr(master, "is_written", lambda game: False)
    none = "Avalanche has no master, so its games cannot be reviewed."
    assert refusal(api(ada).post(address(match))) == (400, none)
    for page in (f"/matches/{match.pk}/games/0/", f"/bots/{table[0].bot_id}/"):
        assert none in client.get(page).text


def test_a_bots_page_lists_its_own_costliest_moves(api, client, match, table, ada):
    seats = [game["seating"].index(0) for game in match.results]
    kept_review(match, 0, ada, {seats[0]: [0.1], 1 - seats[0]: [0.45]})
    review = kept_review(match, 3, ada, {seats[3]: [0, 0.3]})
    [worst] = [move for move in review.findings.moves if move.loss]
    route = f"/api/v1/submissions/{table[0].pk}/costliest-moves/"

    shown = api().get(route).json()
    assert [(each["index"], each["move"]["loss"]) for each in shown["moves"]] == [
        (3, 0.3),
        (0, 0.1),
    ]
    assert (shown["games"], shown["mean_loss"]) == (2, 0.2)
    link = f"/matches/{match.pk}/games/3/#step={worst.step}&amp;seat={seats[3]}"
    assert link in client.get(f"/bots/{table[0].bot_id}/").text

    Match.objects.update(public_from=timezone.now() + timedelta(days=1))
    assert api().get(route).json()["moves"] == []


def test_asking_for_a_bots_games_takes_as_many_as_the_quota_allows(
    api, match, table, ada, bob, settings
):
    settings.REVIEWS_PER_DAY = 3
    route = f"/api/v1/submissions/{table[0].pk}/costliest-moves/"
    assert api(ada).post(route).json()["pending"] == 3
    assert api(ada).post(route).status_code == 429
    assert api(bob).post(route).json()["pending"] == 4
    assert api(bob).post(route).json()["pending"] == 4
