"""The table, the controls and the current move fit a laptop's window, and words a phone's."""

from random import Random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from arena.games import OVER, find_game
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.play.dealer import Dealer
from snowpit.viewer.standalone import standalone_page
from tests.matrix import in_matrix_but
from tests.platform.playing import house, play_rated
from tests.replays import GAMES, at_every_table, recorded
from tests.sittings import seated

LAPTOPS = [(1280, 800), (1366, 650)]

FLAWS = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const within = (a, b) =>
    a.top > b.top - 3 && a.bottom < b.bottom + 3 && a.left > b.left - 3 && a.right < b.right + 3;
  const whole = { top: -scrollY, bottom: innerHeight - scrollY, left: 0, right: innerWidth };
  const flaws = [".felt", ".console", ".move-list"].filter((part) => !within(box(part), whole));
  const [felt, controls, list] = [".felt", ".console", ".move-list"].map(box);
  if (felt.bottom > controls.top + 3 && felt.right > controls.left) flaws.push("covered");
  for (const piece of document.querySelectorAll(".place, .flag, .board"))
    if (!within(piece.getBoundingClientRect(), felt)) flaws.push(piece.className);
  const { top } = box("[aria-current=step]");
  if (top < list.top - 3 || top > list.bottom - 20) flaws.push("the current move");
  if (felt.width / document.querySelector(".felt").offsetWidth < 0.7) flaws.push("tiny");
  return flaws;
}"""

CUT_OFF = """(parts) => parts
  .filter((it) => it.scrollHeight > it.clientHeight + 2 || it.scrollWidth > it.clientWidth)
  .map((it) => it.textContent)"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for _ in range(3):  # the stage takes its size, and then the table
        page.evaluate("new Promise(requestAnimationFrame)")


def flaws_on_laptops(page, keys=()):
    flaws = []
    for size in LAPTOPS:
        resize(page, *size)
        flaws += [(size, flaw) for flaw in page.evaluate(FLAWS)]
        for key in keys:
            page.keyboard.press(key)
            flaws += [(size, key, flaw) for flaw in page.evaluate(FLAWS)]
    return flaws


def saved(replay, folder):
    file = folder / f"{replay.variant}-{len(replay.players)}.html"
    file.write_text(standalone_page(replay), "utf-8")
    return file.as_uri()


@pytest.mark.parametrize("game", in_matrix_but(GAMES, "snowball-fight"))
def test_a_saved_replay_fits_at_every_table_size(page, tmp_path, game):
    for replay in at_every_table(game):
        page.goto(f"{saved(replay, tmp_path)}#step={len(replay.steps) // 2}")
        expect(page.locator(".place").first).to_be_visible()
        assert flaws_on_laptops(page, ["Home", "End"]) == [], len(replay.players)


@pytest.mark.parametrize("game", in_matrix_but(GAMES, "avalanche"))
def test_the_play_page_fits_at_the_largest_table_to_its_end(page, live_server, game):
    sitting = seated(game, find_game(game).table_sizes[-1])
    page.add_init_script("sessionStorage.pace = 'Instant'")
    page.goto(live_server.url + sitting.get_absolute_url())
    page.wait_for_selector("[data-turn]")
    assert flaws_on_laptops(page) == []

    dealer, rng = Dealer(sitting), Random(0)
    while dealer.game.actor != OVER:
        dealer.move(rng.choice(dealer.game.legal()))
    sitting.save()
    page.reload()
    expect(page.locator(".viewer-ending")).to_have_text(str(dealer.progress().reel.ending))
    assert flaws_on_laptops(page) == []


def test_a_matchs_pages_fit_and_no_badge_covers_a_star(page, live_server, worker):
    ladder = Ladder(slug="four", title="Four", game="melding-snow", variant="standard", players=4)
    save_ladder(ladder)
    match = play_rated(worker, ladder, *[house(ladder, name) for name in ("greedy", "random") * 2])
    page.goto(live_server.url + reverse("match", args=[match.pk]))
    for width in (1280, 1000, 700, 360):
        resize(page, width, 800)
        assert page.locator(".seating > span").evaluate_all(CUT_OFF) == [], width

    page.locator("a.seating").first.click()
    expect(page.locator(".place").first).to_be_visible()
    assert flaws_on_laptops(page, ["Home", "End"]) == []


def test_a_phone_cuts_off_no_name_and_not_the_last_caption(page, tmp_path):
    replay = recorded("melding-snow-standard-4p-1")
    for player in replay.players:
        player.name = "a-rather-long-name-for-a-bot"
    resize(page, 360, 740)
    page.goto(f"{saved(replay, tmp_path)}#step=9999")
    expect(page.locator(".viewer-ending")).to_contain_text("win")
    words = page.locator("h1, bdi, .viewer-ending, .now-showing, .now-showing .words")
    assert words.evaluate_all(CUT_OFF) == []
