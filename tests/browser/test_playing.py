"""A visitor plays against house bots, with the mouse and with the keyboard."""

from random import Random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from snowpit.play.dealer import Dealer
from snowpit.play.models import Sitting
from snowpit.play.services import make_move
from tests.matrix import in_matrix_but
from tests.replays import GAMES
from tests.sittings import seated

# Cards overlap, so a person clicks the corner that shows.
CORNER = {"x": 8, "y": 14}
# Crowded tables, for some. Any other game is played at its smallest.
TABLE_SIZES = {"avalanche": 6, "snowball-fight": 4}


@pytest.fixture
def sit(page, live_server):
    def sit(game, players=None):
        sitting = seated(game, players)
        page.add_init_script("sessionStorage.pace = 'Instant'")
        page.clock.install()
        page.emulate_media(reduced_motion="reduce")
        page.set_viewport_size({"width": 1000, "height": 1200})
        page.goto(live_server.url + sitting.get_absolute_url())
        return sitting

    return sit


def look(page):
    """A person takes a moment to see what is offered."""
    page.clock.fast_forward(600)


def stop_the_clock(page):
    """However slow this machine, what follows is one press straight after another."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)


def assert_no_move_since(page, turn):
    """Choosing a move empties the list of them, until the next turn comes."""
    assert page.locator(f'[data-turn="{turn}"] .extras button').count() > 0


def turns(page, sitting):
    """Each turn's choices, once the page is asking. The test answers with the move that it made."""
    while question := Dealer(sitting).progress().question:
        page.wait_for_selector(f'[data-turn="{sitting.turn}"]')
        look(page)
        taken = len(sitting.steps)
        choice = Random(sitting.turn).choice(question.choices)
        yield choice
        page.wait_for_selector(f'[data-turn]:not([data-turn="{sitting.turn}"])')
        sitting.refresh_from_db()
        assert sitting.steps[taken] == {"seat": sitting.seat, "move": choice.move}
    score = Dealer(sitting).game.scores()[sitting.seat]
    expect(page.locator(".prompt")).to_contain_text(f"with a score of {score}.")


def buttons(page):
    return page.locator(".asking button").all_text_contents()


def piece(page, pick):
    return page.locator(f'[data-pick="{pick}"][data-next]').first


@pytest.mark.parametrize("game", in_matrix_but(GAMES, "melding-snow"))
def test_each_game_is_played_to_its_end_by_clicking(page, sit, axe, game):
    sitting = sit(game, TABLE_SIZES.get(game))
    for choice in turns(page, sitting):
        for pick in choice.picks:
            # Not waiting for stillness is quicker, and a click that misses makes no move.
            piece(page, pick).click(position=CORNER if "card" in pick else None, force=True)
            if sitting.turn == 2 and pick is choice.picks[0]:
                axe()
        if choice.confirm or not choice.picks:
            page.locator(".asking").get_by_text(choice.label, exact=True).click(force=True)


@pytest.mark.parametrize("game", ["melding-snow", "snowman-meltdown"])
def test_the_keyboard_alone_will_do(page, sit, game):
    def reach(selector):
        for _ in range(40):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("ArrowRight")
        pytest.fail(f"the arrow keys never reach {selector}")

    sitting = sit(game)
    for choice, _ in zip(turns(page, sitting), range(8), strict=False):
        for pick in choice.picks:
            reach(f'[data-pick="{pick}"][data-next]')
            page.keyboard.press("Space")
        if not choice.picks:
            reach(f".asking button:nth-child({buttons(page).index(choice.label) + 1})")
        if choice.confirm or not choice.picks:
            page.keyboard.press("Enter")
    assert sitting.turn == 8


def test_a_visitor_starts_a_game_changes_their_mind_and_comes_back_to_it(page, live_server, axe):
    page.goto(live_server.url + reverse("play", args=["avalanche"]))
    axe()
    page.get_by_label("Players").select_option("2")
    page.get_by_role("button", name="Start the game").click()
    page.locator(".playing-card[data-next]").last.click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    expect(page.locator(".place:not([data-home]) [data-hand] > :not(.back)")).to_have_count(0)

    page.get_by_text("Every legal move").click()
    page.locator(".extras button").first.click()
    page.wait_for_selector('[data-turn="1"]')
    hand = page.locator("[data-home] [data-hand]").inner_text()
    page.reload()
    page.wait_for_selector('[data-turn="1"]')
    assert page.locator("[data-home] [data-hand]").inner_text() == hand
    expect(page.locator(".move-list li")).to_have_count(len(Sitting.objects.get().steps))


def test_a_lost_connection_or_a_second_tab_loses_nothing(page, sit, console_errors):
    sitting = sit("avalanche")
    last_card = page.locator(".playing-card[data-next]").last
    play = page.locator(".asking .primary")
    last_card.click()
    page.context.set_offline(True)
    play.click()
    expect(page.locator(".prompt")).to_contain_text("could not be reached")

    page.context.set_offline(False)
    make_move(sitting, 0, Dealer(sitting).game.legal()[0])
    last_card.click()
    play.click()
    page.wait_for_selector('[data-turn="1"]')
    assert Sitting.objects.get().steps == sitting.steps
    assert all("DISCONNECTED" in error or "409" in error for error in console_errors)
    console_errors.clear()


@pytest.mark.parametrize("counted", [2, 1], ids=["mouse", "a finger, whose taps are not counted"])
def test_a_double_click_on_cancel_does_not_pass(page, sit, counted):
    sit("melding-snow")
    page.locator(".playing-card[data-next]").last.click(position=CORNER)
    stop_the_clock(page)
    cancel = page.get_by_role("button", name="Cancel").bounding_box()
    spot = cancel["x"] + cancel["width"] - 20, cancel["y"] + 20
    page.mouse.click(*spot)
    assert page.evaluate("spot => document.elementFromPoint(...spot).textContent", spot) == "Pass"
    page.mouse.down(click_count=counted)
    page.mouse.up(click_count=counted)
    assert_no_move_since(page, 0)

    look(page)
    page.mouse.click(*spot)
    page.wait_for_selector('[data-turn="1"]')


def test_enter_twice_does_not_melt_a_snowman_however_slowly(page, sit):
    sit("snowman-meltdown")
    page.wait_for_selector('[data-turn="0"]')
    page.keyboard.press("Enter")
    assert buttons(page)[0].startswith("Melt")
    look(page)
    page.keyboard.press("Enter")
    assert_no_move_since(page, 0)


@pytest.mark.parametrize("game", in_matrix_but(GAMES, "snowman-meltdown"))
def test_a_key_that_is_pressed_again_or_held_makes_no_move(page, sit, game):
    sit(game, TABLE_SIZES.get(game))
    page.wait_for_selector('[data-turn="0"]')
    stop_the_clock(page)
    page.get_by_text("Every legal move").click()
    page.locator(".extras button").first.press("Enter")
    page.wait_for_selector('[data-turn="1"]')
    for _ in range(3):
        page.keyboard.press("Enter")
    page.keyboard.down("Enter")
    for _ in range(3):
        look(page)
        page.keyboard.down("Enter")
    assert_no_move_since(page, 1)
