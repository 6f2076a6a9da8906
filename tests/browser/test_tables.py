"""Tables that a game describes as data, and games that have only their text."""

import json

import pytest
from playwright.sync_api import expect

from arena.games import find_game
from arena.replay import read_replay
from arena.table import Card, Cell, Column, Counters, Grid, Hand, Piece, Pile, Player, Row, Table
from snowpit.viewer.standalone import standalone_page
from tests.browser.test_playing import buttons, look, piece, turns
from tests.replays import MARKUP, played
from tests.sittings import seated

PHONE = {"width": 360, "height": 740}
MOTIONS = """() => [...document.querySelectorAll("[data-from], [data-motion]")].map((each) => {
  const name = (at) => at.closest("[role=cell]")?.ariaLabel.split(",")[0] ?? "a place";
  const source = document.querySelector(`[data-anchor="${each.dataset.from}"]`);
  return `${each.dataset.motion ?? name(source)} > ${name(each)}`;
}).sort()"""
STEP_AND_COUNT_ANIMATIONS = """() => {
  document.querySelector('[aria-label="Step forward"]').click();
  return document.querySelector(".felt").getAnimations({ subtree: true }).length;
}"""


@pytest.fixture
def sit(page, live_server):
    def sit(name, seat=0, moves="", variant=None):
        sitting = seated(f"openspiel-{name}", seat=seat, variant=variant)
        if moves:
            sitting.steps = steps_named(sitting.game_rules(2), moves)
            sitting.turn = 1
            sitting.save()
        page.add_init_script("sessionStorage.pace = 'Instant'")
        page.clock.install()
        page.emulate_media(reduced_motion="reduce")
        page.goto(live_server.url + sitting.get_absolute_url())
        page.wait_for_selector(f'[data-turn="{sitting.turn}"]')
        return sitting

    return sit


@pytest.fixture
def watch(page, tmp_path):
    def watch(name, step, moves="", names=("Ann", "Bo")):
        rules = find_game(f"openspiel-{name}")
        replay = played(rules, names)
        replay["steps"] = steps_named(rules(2), moves) or replay["steps"]
        file = tmp_path / f"{name}.html"
        file.write_text(standalone_page(read_replay(json.dumps(replay).encode())))
        page.goto(f"{file.as_uri()}#step={step}")
        page.wait_for_selector(".place")

    return watch


def steps_named(game, moves):
    steps = []
    for name in moves.split():
        move = next(move for move, label in game.labels().items() if label == name)
        steps.append({"seat": game.actor, "move": move})
        game.apply(move)
    return steps


def focused(page):
    return page.evaluate("document.activeElement.dataset.pick")


def test_connect_four_is_played_to_its_end_by_clicking(page, sit, axe):
    sitting = sit("connect-four")
    axe()
    for choice in turns(page, sitting):
        piece(page, *choice.picks).click()
    expect(page.locator(".table-cell .table-piece")).to_have_count(len(sitting.steps))
    assert page.locator(".table-cell [data-lit]").count() >= 4


def test_hex_is_played_to_its_end_by_the_keyboard(page, sit):
    sitting = sit("hex", variant="board_size=4")
    assert page.locator(".table-grid [tabindex='0']").count() == 1
    for key, cell in [
        ("Down", "a2"),
        ("Right", "b2"),
        ("Down", "b3"),
        ("Up", "b2"),
        ("Left", "a2"),
    ]:
        page.keyboard.press(f"Arrow{key}")
        assert focused(page) == cell
    for choice in turns(page, sitting):
        for _ in range(16):
            if [focused(page)] != choice.picks:
                page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")


def test_a_pawn_is_promoted_to_the_piece_that_is_chosen(page, sit, axe):
    sit("chess", seat=1, moves="a4 b5 axb5 h6 b6 h5 bxa7 h4")
    page.get_by_role("button", name="a7, white pawn").click()
    page.get_by_role("button", name="b8, black knight").click()
    look(page)
    page.keyboard.press("Enter")  # on b8, which takes that pick back and chooses no piece
    look(page)
    page.keyboard.press("Enter")
    assert len(buttons(page)) == 5
    axe()
    page.locator(".asking").get_by_role("button", name="Bishop").click()
    expect(page.locator(".move-list")).to_contain_text("Guest plays axb8=B.")


def test_pieces_slide_flip_and_appear_unless_motion_is_reduced(page, watch):
    watch("chess", 6, "e4 d5 Nf3 Nf6 Be2 Nc6 O-O dxe4")
    assert page.evaluate(MOTIONS) == ["e1 > g1", "h1 > f1"]
    assert page.evaluate(STEP_AND_COUNT_ANIMATIONS) == 2
    assert page.evaluate(MOTIONS) == ["d5 > e4", "e4 > a place"]
    marked = page.locator("[data-mark][role=cell]")
    assert marked.evaluate_all("cells => cells.map(cell => cell.ariaLabel)") == [
        "d5, empty, just left",
        "e4, black pawn, last move",
    ]

    page.emulate_media(reduced_motion="reduce")
    watch("othello", 0, "d3 c3")
    assert page.evaluate(STEP_AND_COUNT_ANIMATIONS) == 0
    assert page.evaluate(MOTIONS) == ["appear > c3", "flip > d4"]


def test_every_kind_of_thing_keeps_its_text_as_text_and_fits_a_phone(page, watch, axe, monkeypatch):
    cards = [Card(MARKUP, MARKUP, pick=MARKUP), Card()]
    cells = [[MARKUP, Piece(0, text=MARKUP)], [Cell(cards[0], "red"), Counters(2, MARKUP)]]
    things = [
        *(Grid(cells, style, [MARKUP, "b"], label=MARKUP) for style in ("tiles", "hex", "holes")),
        Row([Pile(3, cards[0], MARKUP, MARKUP), Column([Counters(99, MARKUP), None], MARKUP)]),
        MARKUP,
    ]
    table = Table(things, [Player([Hand(cards, MARKUP)], 1, "<b>")] * 2)
    monkeypatch.setattr("arena.games.openspiel.drawn.tic_tac_toe.table.describe", lambda *_: table)
    page.set_viewport_size(PHONE)
    watch("tic-tac-toe", 1, names=[MARKUP, "W" * 40])
    expect(page.locator(".middle > .table-label")).to_have_text(MARKUP)
    assert page.locator(".felt").text_content().count(MARKUP) >= 20
    assert page.locator("img, .flag b, .trouble").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    axe()


def test_a_game_with_only_text_fills_the_table_and_its_moves_can_be_searched(page, sit, axe):
    sit("go", variant="board_size=9")
    table, text = (page.locator(each).bounding_box() for each in (".felt", "pre.plain"))
    assert text["height"] > table["height"] / 2
    assert text["width"] > table["width"] / 2
    middle = page.locator(".middle").bounding_box()  # the players sit beside it
    assert abs(text["x"] + text["width"] / 2 - middle["x"] - middle["width"] / 2) < 2
    axe()

    page.locator(".asking").get_by_label("Find a move").fill("E5")
    assert buttons(page) == ["B e5"]
    page.keyboard.press("Enter")
    look(page)
    page.keyboard.press("Enter")
    expect(page.locator(".move-list")).to_contain_text("Guest plays B e5.")
