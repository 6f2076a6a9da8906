"""A match's pages on the site, under its content security policy."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from tests.platform.playing import house, judged, play_rated, queue_rated
from tests.replays import MARKUP, TALKATIVE_BOT


@pytest.fixture
def match(live_server, worker, ladder):
    return play_rated(worker, ladder, house(ladder, "greedy"), house(ladder, "random"), deals=2)


def test_a_spectator_follows_one_hand_through_its_rotations(page, live_server, match, axe):
    page.goto(live_server.url + reverse("match", args=[match.pk]))
    axe()
    page.locator("a.seating").first.click()
    page.get_by_label("Point of view").select_option("1")
    page.locator(".marks [data-mark=major]").nth(2).click()
    expect(page.locator(".gift .back")).to_have_count(12)
    axe()
    seat = page.locator('[data-anchor="seat 1"]')
    cards, name = seat.locator("[data-hand]").inner_text(), seat.get_attribute("aria-label")

    page.get_by_role("navigation").get_by_role("link", name="Rotation 2").click()
    expect(page).to_have_title(re.compile("deal 1, rotation 2"))
    expect(page.locator(".gift .back")).to_have_count(12)
    expect(page.locator(".stage-note")).to_contain_text("Hand 3 of 4")
    assert seat.locator("[data-hand]").inner_text() == cards
    assert seat.get_attribute("aria-label") != name
    expect(page.locator(".timing, .record")).to_have_count(0)


def test_a_waiting_match_shows_its_result_with_no_reload(page, live_server, worker, ladder):
    match = queue_rated(ladder, house(ladder, "greedy"), house(ladder, "random"))
    page.goto(live_server.url + reverse("match", args=[match.pk]))
    expect(page.get_by_text("in line for a worker")).to_be_visible()
    worker.play_waiting_matches()
    expect(page.get_by_role("link", name="Watch the first game")).to_be_visible()
    expect(page.locator("[data-every]")).to_have_count(0)


def test_an_owner_sees_notes_times_and_the_fault(page, live_server, worker, ada, sign_in, axe):
    ladder = Ladder(slug="trio", title="Trio", game="avalanche", variant="standard", players=3)
    save_ladder(ladder)
    match = judged(worker, ada, ladder, "fool", TALKATIVE_BOT).seats.get().match
    step = match.results[0]["faults"][0]["step"]
    sign_in(ada)
    page.emulate_media(color_scheme="dark")
    page.goto(live_server.url + reverse("replay", args=[match.pk, 0]))

    moves = page.locator(".move-list")
    expect(moves.locator(".bot-note")).to_have_text([f"{MARKUP} in a note"] * 4)
    expect(moves.locator(".timing")).to_have_text([re.compile(r"CPU [\d.]+ ms, wall")] * 5)
    expect(page.locator(".record")).to_contain_text(f"{MARKUP} in the log")
    expect(page.locator("main img")).to_have_count(0)
    page.get_by_role("heading", name="Fault").get_by_role("link").click()
    expect(page.locator(".step-link")).to_contain_text(f"Step {step} of")
    expect(page.locator(".now-showing")).to_contain_text("fool faults (illegal)")
    axe()


def test_the_table_gives_back_its_height_when_the_window_narrows(page, live_server, match):
    address = live_server.url + reverse("replay", args=[match.pk, 0]) + "#step=0"
    page.set_viewport_size({"width": 560, "height": 900})
    page.goto(address)
    felt = page.locator(".felt")
    narrow = felt.evaluate("felt => felt.style.minHeight")
    page.set_viewport_size({"width": 940, "height": 900})
    page.reload()
    assert felt.evaluate("felt => felt.style.minHeight") != narrow
    page.set_viewport_size({"width": 560, "height": 900})
    expect(felt).to_have_css("min-height", narrow)


@pytest.mark.parametrize("already_open", [False, True])
def test_a_link_to_a_seat_shows_no_other_hand_while_it_loads_or_if_it_fails(
    page, live_server, match, console_errors, already_open
):
    address = live_server.url + reverse("replay", args=[match.pk, 0])
    if already_open:
        page.goto(address)
        expect(page.locator(".place")).to_have_count(2)
    held = []
    page.route("**/reel/?seat=1", lambda route: held.append(route), times=1)
    with page.expect_request("**/reel/?seat=1"):
        page.goto(f"{address}#step=0&seat=1")

    def secrets():
        page.keyboard.press("Home")
        return re.findall("playing-card| holds ", page.locator("[data-viewer]").inner_html())

    assert secrets() == []
    held[0].abort("internetdisconnected")
    expect(page.get_by_role("alert")).to_contain_text("loaded: the site could not be reached")
    assert secrets() == []

    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-hand] > .back")).to_have_count(10)
    expect(page.get_by_label("Point of view")).to_have_value("1")
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in console_errors)
    console_errors.clear()


def test_bots_of_one_name_are_told_apart_by_owner(page, live_server, worker, ladder, ada, bob):
    match = play_rated(worker, ladder, *[judged(worker, user, ladder) for user in (ada, bob)])
    for index, game in enumerate(match.results):
        names = [["bot (ada)", "bot (bob)"][entrant] for entrant in game["seating"]]
        page.goto(live_server.url + reverse("replay", args=[match.pk, index]))
        expect(page.locator(".key bdi")).to_have_text(names)
        expect(page.locator(".rotations [aria-current] .name")).to_have_text(names)


def test_the_home_pages_replay_plays_by_itself_until_it_is_paused(page, live_server, match):
    page.clock.install()
    page.goto(live_server.url + reverse("home"))
    embed = page.locator(".embedded-replay")
    expect(embed.locator(".felt")).to_be_visible()
    embed.scroll_into_view_if_needed()
    expect(embed.locator(".commentary")).to_contain_text(re.compile("plays|passes"))
    embed.get_by_role("button", name="Pause").click()
    said = embed.inner_html()
    page.clock.run_for(10_000)
    assert embed.inner_html() == said
