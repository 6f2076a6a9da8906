"""The pages of a match and of its games."""

import gzip
import json

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape

from snowpit.matches.models import Match
from snowpit.matches.pruning import prune
from snowpit.matches.rulings import void_match
from tests.platform.playing import house, judged, play_rated, queue_rated
from tests.replays import MARKUP, TALKATIVE_BOT


@pytest.fixture
def house_bots(ladder):
    return house(ladder, "greedy"), house(ladder, "random")


@pytest.fixture
def match(worker, ladder, house_bots):
    return play_rated(worker, ladder, *house_bots, deals=2)


@pytest.fixture
def read(client):
    def read(name, *address, reader=None, status=200):
        client.logout()
        if reader:
            client.force_login(reader)
        response = client.get(reverse(name, args=address))
        assert response.status_code == status
        return response.text

    return read


def test_a_finished_match_shows_its_scores_its_seed_and_a_way_to_each_game(match, read):
    page = read("match", match.pk)
    for seat in match.seats.all():
        assert reverse("bot", args=[seat.submission.bot_id]) in page
        assert f"<b>{round(100 * seat.score)}%</b>" in page
    assert match.seed in page
    assert match.seed_hash in page
    for index, game in enumerate(match.results):
        assert f'class="seating" href="{reverse("replay", args=[match.pk, index])}"' in page
        assert f"deal {game['deal'] + 1}, rotation {game['rotation'] + 1}" in read(
            "replay", match.pk, index
        )
    read("replay", match.pk, len(match.results), status=404)


@pytest.mark.parametrize(
    ("status", "words"),
    [
        ("queued", "keeps its place in the queue"),
        ("running", "being played"),
        ("failed", "set aside"),
        ("cancelled", "cancelled before"),
    ],
)
def test_an_unplayed_match_keeps_its_seed_and_shows_its_error_to_staff_alone(
    ladder, house_bots, read, ada, staff, status, words
):
    match = queue_rated(ladder, *house_bots)
    Match.objects.filter(pk=match.pk).update(status=status, error=f"Disk full {MARKUP}")
    for reader in (None, ada, staff):
        page = read("match", match.pk, reader=reader)
        assert words in page
        assert match.seed_hash in page
        assert match.seed not in page
        assert (escape(f"Disk full {MARKUP}") in page) == (reader is staff)
    read("replay", match.pk, 0, status=404)
    read("reel", match.pk, 0, status=404)


def test_a_void_match_gives_the_reason_on_each_page(match, staff, read):
    voiding = reverse("void-match", args=[match.pk])
    assert voiding in read("match", match.pk, reader=staff)
    assert voiding not in read("match", match.pk)
    void_match(match, staff, f"Collusion {MARKUP}")
    assert voiding not in read("match", match.pk, reader=staff)
    assert escape(f"Collusion {MARKUP}") in read("match", match.pk)
    assert escape(f"Collusion {MARKUP}") in read("replay", match.pk, 0)


def test_a_pruned_match_keeps_its_results_and_links_to_no_replay(match, read, settings):
    settings.REPLAY_STORE_MB = 0
    prune()
    page = read("match", match.pk)
    assert "pruned" in page
    assert page.count('class="seating"') == 4
    assert reverse("replay", args=[match.pk, 0]) not in page
    assert "pruned" in read("replay", match.pk, 0)
    read("reel", match.pk, 0, status=404)


def test_a_match_of_a_game_since_uninstalled_still_shows_its_result(match, read):
    Match.objects.filter(pk=match.pk).update(game="gone-game")
    assert "gone-game for 2" in read("match", match.pk)


@pytest.mark.slow
def test_notes_log_and_times_reach_the_owner_and_staff_alone(worker, ladder, ada, bob, staff, read):
    adas = judged(worker, ada, ladder, "talker", TALKATIVE_BOT)
    match = play_rated(worker, ladder, adas, judged(worker, bob, ladder, "quiet"))
    for reader, trusted in [(None, False), (bob, False), (ada, True), (staff, True)]:
        page = read("replay", match.pk, 0, reader=reader)
        assert ("in a note" in page, "in the log" in page) == (trusted, trusted)
        assert page.count("Peak memory") == {None: 0, staff: 2}.get(reader, 1)
        assert page.count("cpu_us") == page.count("Peak memory")
        assert MARKUP not in page
        assert "in a note" not in read("reel", match.pk, 0, reader=reader)


def test_a_failed_trial_tells_its_owner_all_and_is_hidden_from_others(
    worker, ladder, ada, bob, read
):
    trial = judged(worker, ada, ladder, "fool", TALKATIVE_BOT.replace("== 3", "== 2"))
    match = trial.seats.get().match
    step = match.results[0]["faults"][0]["step"]
    page = read("match", match.pk, reader=ada)
    assert "This one faulted" in page
    assert f"{reverse('replay', args=[match.pk, 0])}#step={step}" in page

    page = read("replay", match.pk, 0, reader=ada)
    assert f"faulted at step {step}" in page
    assert escape('{"type":"turn","id":5') in page
    assert escape('{"id": 5, "move": "play the fool"') in page
    assert "Answer with one of the strings" in page
    for reader in (None, bob):
        read("match", match.pk, reader=reader, status=404)
        read("replay", match.pk, 0, reader=reader, status=404)
        read("reel", match.pk, 0, reader=reader, status=404)


def test_a_trial_that_could_not_be_built_says_so(worker, ladder, ada, read):
    trial = judged(worker, ada, ladder, "broken", "import torch\n")
    assert "could not be built" in read("match", trial.seats.get().match_id, reader=ada)


def test_a_reel_is_compressed_and_is_of_the_seat_asked_for(match, client):
    address = reverse("reel", args=[match.pk, 0])
    response = client.get(address, {"seat": 1}, headers={"Accept-Encoding": "gzip"})
    hands = json.loads(gzip.decompress(response.content))["moments"][0]["patch"][0]["hands"]
    assert (hands[0], None in hands[1]) == ([None] * 10, False)
    assert "private" in response["Cache-Control"]
    for seat in ("2", "-1", "x", "", "²"):
        assert client.get(address, {"seat": seat}).status_code == 404


def test_no_pages_queries_grow_with_its_games(worker, ladder, ada, client):
    bots = judged(worker, ada, ladder), house(ladder, "random")
    client.force_login(ada)

    def queries(deals):
        match = play_rated(worker, ladder, *bots, deals=deals)
        with CaptureQueriesContext(connection) as made:
            for name, *more in [("match",), ("replay", 1), ("reel", 1)]:
                assert client.get(reverse(name, args=[match.pk, *more])).status_code == 200
        return len(made)

    assert queries(deals=1) == queries(deals=6)


def test_the_embedded_replay_makes_no_query(match, django_assert_num_queries):
    with django_assert_num_queries(0):
        partial = render_to_string("viewer/embed.html", {"match": match, "index": 3})
    assert reverse("reel", args=[match.pk, 3]) in partial


def test_a_long_match_shows_its_deals_a_page_at_a_time(client, worker, ladder, house_bots):
    match = play_rated(worker, ladder, *house_bots, deals=9)
    first, second = (client.get(f"/matches/{match.pk}/?games={page}").text for page in (1, 2))
    assert "18 games on 9 deals" in first
    assert [html.count('class="seating"') for html in (first, second)] == [16, 2]
