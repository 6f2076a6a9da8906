"""A review in the viewer, and asking for one on the site."""

import json
import re

import pytest
from playwright.sync_api import expect

from arena.games import find_game
from arena.replay import read_replay
from snowpit.background.worker import MatchWorker
from snowpit.operations.equipment import Equipment
from snowpit.viewer.standalone import standalone_page
from tests.platform.playing import house, play_rated
from tests.platform.reviewing import reviewed_ladder
from tests.replays import MARKUP, played
from tests.reviews import REVIEWED, made_up_review, quick_master  # noqa: F401


@pytest.fixture
def mistakes(page, tmp_path):
    """Opens a game with four, which it gives worst first."""
    replay = read_replay(json.dumps(played(find_game(REVIEWED), ["Ann", "Bo", MARKUP])).encode())
    review = made_up_review(replay, {0: [0.4], 1: [0.05, 0, 0.3], 2: [0, 0, 0, 0.2]})
    (file := tmp_path / "game.html").write_text(standalone_page(replay, review), "utf-8")
    page.goto(file.as_uri())
    return sorted((move for move in review.moves if move.loss), key=lambda move: -move.loss)


def test_three_moves_are_marked_and_each_opens_with_the_better_one(page, mistakes, axe):
    expect(page.locator(".marks [data-mark=costly]")).to_have_count(3)
    expect(page.locator(".prospects .plot path.fall")).to_have_count(4)
    page.locator(".costly-moves button").first.click()
    expect(page.locator(".step-link")).to_contain_text(f"Step {mistakes[0].step} of")
    expect(page.locator(".now-showing")).to_contain_text(f"40%. Better: {mistakes[0].best}")
    expect(page.locator(".prospects .key b").first).to_have_text("10%")
    page.keyboard.press("Home")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator(".step-link")).to_contain_text(f"Step {mistakes[0].step} of")
    axe()
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 740})
    axe()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_seats_view_has_no_other_seats_moves_or_prospects(page, mistakes):
    page.get_by_label("Point of view").select_option("1")
    own = [f"Step {move.step}:" for move in mistakes if move.seat == 1]
    expect(page.locator(".costly-moves button")).to_contain_text(own)
    expect(page.locator(".costly-moves button")).to_have_count(2)
    expect(page.locator(".move-list .verdict code")).to_have_count(2)
    expect(page.locator(".prospects .plot path[data-tone]")).to_have_count(1)
    expect(page.locator(".accounts tbody tr")).to_have_count(1)


@pytest.mark.usefixtures("quick_master")
def test_a_review_that_is_asked_for_arrives_with_no_reload(page, live_server, ada, sign_in, axe):
    ladder, worker = reviewed_ladder(), MatchWorker(Equipment(None))
    worker.report()
    table = house(ladder, "random"), house(ladder, "greedy")
    match = play_rated(worker, ladder, *table)
    sign_in(ada)
    page.goto(f"{live_server.url}/matches/{match.pk}/games/0/#step=9&seat=1")
    expect(page.locator(".step-link")).to_contain_text("Step 9 of")
    page.get_by_role("button", name="Review this game").click()
    expect(page.get_by_text("The review is waiting for a worker.")).to_be_visible()
    worker.play_waiting_matches()
    expect(page.locator(".accounts tbody tr")).to_have_count(1)
    expect(page).to_have_url(re.compile("#step=9&seat=1$"))

    page.goto(f"{live_server.url}/bots/{table[0].bot_id}/")
    page.get_by_role("button", name="Review its last 8 games").click()
    expect(page.locator("#costliest")).to_contain_text("1 game still to be reviewed")
    worker.play_waiting_matches()
    expect(page.locator("#costliest")).to_contain_text("2 reviewed games")
    axe()
