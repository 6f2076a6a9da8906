"""The viewer, in a saved file opened from disk."""

import json
import re

import msgspec
import pytest
from playwright.sync_api import expect

from arena.replay import FaultAt, Seat, walk
from snowpit.viewer.reel import reel_of
from snowpit.viewer.standalone import standalone_page
from tests.matrix import in_matrix_but
from tests.replays import GAMES, MARKUP, at_every_table, at_the_usual_table, recorded

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def watch(page, tmp_path):
    def watch(replay, fragment=""):
        file = tmp_path / f"{replay.game}-{replay.variant}-{len(replay.players)}.html"
        file.write_text(standalone_page(replay), "utf-8")
        page.goto(file.as_uri() + fragment)
        expect(page.locator(".felt")).to_be_visible()

    return watch


@pytest.fixture
def melding_snow():
    replay = recorded("melding-snow-standard-3p-1")
    replay.players = [Seat("Ann"), Seat("Bo"), Seat("Cy")]
    return replay


def expect_step(page, step):
    expect(page.locator(".step-link")).to_have_text(re.compile(f"^Step {step} of"))


def cards_of(page, name):
    hand = page.get_by_role("group", name=name, exact=True).locator("[data-hand]")
    return hand.get_by_role("img").evaluate_all("cards => cards.map(card => card.ariaLabel)")


@pytest.mark.parametrize("game", in_matrix_but(GAMES, "avalanche"))
def test_each_game_plays_to_its_end(page, watch, axe, game):
    scheme = ["light", "dark"][GAMES.index(game) % 2]
    replay = at_the_usual_table(game)
    page.emulate_media(color_scheme=scheme)
    page.clock.install()
    watch(replay, "#step=20")
    axe()
    page.keyboard.press("Home")
    page.get_by_label("Speed").select_option("32")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)

    expect_step(page, len(replay.steps) - 1)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    for seat, (score, rank) in enumerate(
        zip(replay.result.scores, replay.result.ranks, strict=True)
    ):
        place = page.locator(f'[data-anchor="seat {seat}"]')
        expect(place.locator(".score")).to_have_text(str(score))
        expect(place.locator(".rank")).to_have_text(re.compile(f"^{rank}"))
    expect(page.locator(".viewer-ending")).to_have_text(str(reel_of(replay).ending))
    axe()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".viewer-ending")).to_be_hidden()


def test_a_column_and_its_bonuses_add_up_to_the_score(page, watch):
    watch(recorded("melding-snow-tie-break"), "#step=9999")
    columns = [
        column.locator("span").all_inner_texts()
        for column in page.locator(".place .score-column").all()
    ]
    assert [str(sum(map(int, each))) for each in columns] == page.locator(
        ".score"
    ).all_inner_texts()
    assert any("+5" in column for column in columns)


SURVEY = """async (seat) => {
  const { reelsFrom } = await import("viewer/reel.js");
  const { drawingFor } = await import("viewer/drawings.js");
  const { Table } = await import("viewer/table.js");
  const reel = await reelsFrom(JSON.parse(document.getElementById("viewer-settings").text))(seat);
  const table = new Table(await drawingFor(reel));
  document.querySelector(".tabletop").replaceWith(table.element);
  const flaws = new Set();
  for (let index = 0; index < reel.moments.length; index += 17) {
    table.show(reel, index);
    const edge = table.felt.getBoundingClientRect();
    for (const piece of table.felt.querySelectorAll(".playing-card, .snowman, .legend, .flag")) {
      const { left, right, width } = piece.getBoundingClientRect();
      if (width && (left < edge.left || right > edge.right)) flaws.add(piece.className);
    }
    if (/undefined|null|NaN|object/.test(table.felt.innerHTML)) flaws.add(`moment ${index}`);
    if (table.felt.querySelector(".trouble")) flaws.add(table.felt.lastChild.textContent);
  }
  if (document.documentElement.scrollWidth > innerWidth) flaws.add("the page scrolls sideways");
  return JSON.stringify([[...flaws], reel.moments.map((moment) => moment.frame)]);
}"""


@pytest.mark.parametrize("game", in_matrix_but(GAMES, "must-not-follow"))
def test_every_table_size_fits_a_phone_and_has_the_rules_own_frames(page, watch, game):
    page.set_viewport_size(PHONE)
    for number, replay in enumerate(at_every_table(game)):
        seat = [None, 1][number % 2]
        for player in replay.players:
            player.name = "W" * 40
        watch(replay)
        flaws, frames = json.loads(page.evaluate(SURVEY, seat))
        assert flaws == [], (replay.variant, len(replay.players))
        own = [msgspec.to_builtins(at.game.frame(seat)) for at in walk(replay)]
        assert frames == (own[1:] if "chance" in replay.steps[0] else own)


def test_the_buttons_the_scrubber_and_the_list_move_through_the_game(page, watch, melding_snow):
    watch(melding_snow)
    trick = next(i for i, at in enumerate(walk(melding_snow)) if len(at.events) == 2) - 1
    for button, step in [
        ("Step back", 0),
        ("Step forward", 1),
        ("Next mark", trick),
        ("Step back", trick - 1),
        ("Previous mark", 0),
    ]:
        page.get_by_role("button", name=button).click()
        expect_step(page, step)
    page.get_by_role("slider").fill("40")
    expect(page.locator("[aria-current=step] .step-number")).to_have_text("40")
    page.locator(".move-list li").nth(42).click()
    expect_step(page, 42)
    expect(page.locator(".marks [data-mark=major]")).to_have_count(4)
    expect(page.locator(".plot path")).to_have_count(3)


def test_the_keyboard_does_it_all(page, watch, melding_snow):
    page.clock.install()
    watch(melding_snow)
    last = len(melding_snow.steps) - 1
    for key, step in [("End", last), ("ArrowLeft", last - 1), ("Home", 0), ("ArrowRight", 1)]:
        page.keyboard.press(key)
        expect_step(page, step)
    page.keyboard.press("Shift+ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("takes the trick")
    page.keyboard.press("v")
    expect(page.get_by_label("Point of view")).to_have_value("0")
    page.keyboard.press("-")
    expect(page.get_by_label("Speed")).to_have_value("0.5")

    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("Space")
    paused_at = page.get_by_role("slider").input_value()
    page.clock.run_for(10_000)
    expect_step(page, paused_at)


def test_a_seats_view_hides_what_that_seat_did_not_know(page, watch, melding_snow):
    hands = melding_snow.steps[0]["chance"]["hands"]
    watch(melding_snow)
    assert sorted(cards_of(page, "Ann")) == sorted(hands[0])
    expect(page.locator(".move-list")).to_contain_text("Ann holds")

    page.get_by_label("Point of view").select_option(label="What Bo knew")
    expect(page.locator(".move-list")).not_to_contain_text("Ann holds")
    assert (cards_of(page, "Ann"), sorted(cards_of(page, "Bo"))) == ([], sorted(hands[1]))
    expect(page.locator(".gift .back")).to_have_count(12)
    assert "Ann holds" not in page.locator(".viewer").inner_html()


def test_the_arrows_change_the_step_after_a_seat_is_chosen(page, watch, melding_snow):
    watch(melding_snow)
    seat = page.get_by_label("Point of view")
    seat.press("ArrowDown")
    seat.press("ArrowRight")
    expect_step(page, 1)
    expect(seat).to_have_value("0")


def test_the_address_is_a_link_to_the_step_and_the_view(page, watch, melding_snow):
    watch(melding_snow, "#step=30&seat=2")
    expect_step(page, 30)
    expect(page.get_by_label("Point of view")).to_have_value("2")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("#step=31&seat=2$"))

    watch(melding_snow, "#step=99999&seat=9")
    expect_step(page, len(melding_snow.steps) - 1)
    expect(page.get_by_label("Point of view")).to_have_value("")


def test_a_fault_is_marked_and_a_name_stays_text(page, watch, melding_snow):
    step = next(i for i, step in enumerate(melding_snow.steps) if i > 9 and step.get("seat") == 1)
    melding_snow.result.faults = [FaultAt(1, "timeout", step)]
    melding_snow.players[1].name = MARKUP
    watch(melding_snow)
    expect(page.locator(".flag.fault")).to_have_count(0)
    page.locator("[data-mark=fault]").click()
    expect_step(page, step)
    expect(page.get_by_role("status")).to_contain_text(f"{MARKUP} faults (timeout)")
    expect(page.locator(".flag.fault")).to_have_text("Fault: timeout")
    expect(page.locator("img")).to_have_count(0)
