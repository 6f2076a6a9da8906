"""live.js in a real browser, whose clock the test winds on."""

from itertools import pairwise

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from snowpit.tournaments import organising
from tests.platform.competitions.classroom import admitted
from tests.platform.playing import LAST_MOVE, upload
from tests.platform.tournaments.events import play_on, started

COUNT_POLLS = """
window.asked = []; window.answered = [];
document.addEventListener("htmx:beforeSend", () => asked.push(Date.now()));
document.addEventListener("htmx:afterRequest", (event) => answered.push(event.detail.xhr.status));
"""
# Headless Chromium never hides a tab.
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def watch(page, live_server):
    def watch(address):
        page.add_init_script(COUNT_POLLS)
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        page.goto(live_server.url + address)

    return watch


def wind_on(page, seconds):
    """Gives the seconds between the polls that were made meanwhile."""
    first = page.evaluate("asked.length")
    for _ in range(seconds):
        page.clock.run_for(1000)
        while page.evaluate("asked.length > answered.length"):
            pass
    times = page.evaluate("asked")[first:]
    return [(later - earlier) / 1000 for earlier, later in pairwise(times)]


def test_polls_slow_down_while_nothing_changes_and_then_quicken(page, watch, ladder, ada):
    watch("/ladders/duel/")
    gaps = wind_on(page, 90)
    assert gaps[0] < 8
    assert 17 < gaps[-1] < 24
    assert set(page.evaluate("answered")) == {204}
    admitted(ada, ladder, "newcomer")
    while page.evaluate("answered.at(-1)") == 204:
        wind_on(page, 1)
    expect(page.get_by_role("link", name="newcomer")).to_be_visible()
    before = page.evaluate("asked.length")
    wind_on(page, 6)
    assert page.evaluate("answered")[before:] == [204]


def test_a_hidden_tab_asks_nothing_and_catches_up_when_shown(page, watch, ladder, ada):
    watch("/ladders/duel/")
    page.evaluate(SET_HIDDEN, True)
    admitted(ada, ladder, "newcomer")
    page.clock.run_for(600_000)
    assert page.evaluate("asked") == []
    page.evaluate(SET_HIDDEN, False)
    page.clock.run_for(1)
    expect(page.get_by_role("link", name="newcomer")).to_be_visible()


@pytest.mark.parametrize(
    ("answer", "least"),
    [
        ({"status": 502}, 14),
        ({"status": 429, "headers": {"Retry-After": "40"}}, 40),
        ({"status": 200, "body": "A hotel's sign-in page"}, 14),
    ],
)
def test_errors_slow_it_down_and_replace_nothing(
    page, watch, ladder, console_errors, answer, least
):
    watch("/ladders/duel/")
    page.route("**/ladders/duel/", lambda route: route.fulfill(**answer))
    assert wind_on(page, 60)[-1] >= least
    expect(page.get_by_role("link", name="house:random")).to_be_visible()
    page.unroute("**/ladders/duel/")
    wind_on(page, 70)
    assert page.evaluate("answered.at(-1)") == 204
    assert all(str(answer["status"]) in error for error in console_errors)
    console_errors.clear()


def test_an_expired_session_is_told_so(page, watch, worker, ladder, ada, sign_in, console_errors):
    sign_in(ada)
    watch(reverse("submission", args=[upload(ada, ladder, "mine", LAST_MOVE).pk]))
    Session.objects.all().delete()
    wind_on(page, 20)
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    expect(page.locator(".steps, [type=password]")).to_have_count(0)
    assert page.evaluate("answered") == [403]
    assert all("403" in error for error in console_errors)
    console_errors.clear()


def test_held_back_results_appear_when_released(page, watch, worker, ladder, ada, bob):
    tournament = started([admitted(ada, ladder), admitted(bob, ladder)], held_back=True)
    watch(reverse("tournament", args=[play_on(worker, tournament).pk]))
    expect(page.get_by_text("when the organisers release them")).to_be_visible()
    organising.release(tournament)
    wind_on(page, 30)
    expect(page.get_by_role("heading", name="Final table")).to_be_visible()
    assert page.evaluate("answered") == [286]
