"""Installed games on a real site and in a saved file: drawn, undrawn and broken."""

import re
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.installed_games import example_site, on_path, python, variation  # noqa: F401
from tests.running_site import RunningSite, eventually

PICKS = """
    from arena.choices import Choice
    def prompt(game): return "Well?"
    def choice(game, move, names): return Choice(move, move.upper(), [move])
"""
# As other people write them: a BOM, single quotes, folders, and a name that the viewer uses too.
FOREIGN = {
    "static/drawing.js": "\ufeffexport {draw} from'./lib/cards.js'",
    "static/lib/cards.js": """
        import * as kit from '../../../viewer/kit.js';
        const { word } = await import('../word.js');
        export const draw = () => kit.el('p.own', word, ' ', Object.keys(kit).join(' '));
    """,
    "static/word.js": "export const word = 'Drawn:'",
    "static/styles.css": "/* </style> */ .own { background: url(lib/dot.svg); order: 7 }",
    "static/lib/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
}
BY_HAND = {
    f"static/{file.name}": file.read_text() for file in Path(__file__).parent.glob("drawing/*")
}
BROKEN_TABLE = "def describe(game, seat, names): return game.no_such"
HIDDEN_HAND = re.compile(r"\[- - - -( -)?\]")  # of four, if its seat chose first
KIT = (
    "around art badge cardBack counted disc drawPile el fan hand named ordinal pictured pile "
    "place playedBy rankCard svg times toned"
)


@pytest.fixture(scope="module")
def sites(example_site, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("games")
    variation(folder, "older", FOREIGN | {"choices.py": "SUITS = 4"}, parts=False)
    variation(folder, "foreign", FOREIGN | {"choices.py": "SUITS = 4"})
    variation(folder, "garbled", {"static/drawing.js": "export draw(", "choices.py": PICKS})
    variation(folder, "throws", {"static/drawing.js": "export const draw = (s) => s.no.such"})
    variation(folder, "handmade", BY_HAND | {"table.py": BROKEN_TABLE})
    variation(folder, "untabled", {"table.py": BROKEN_TABLE})
    variation(folder, "botless", {"greedy.py": "1 / 0"})
    return [example_site, folder]


@pytest.fixture(scope="module")
def site(sites, tmp_path_factory):
    site = RunningSite(tmp_path_factory.mktemp("site") / "data", "--workers=1", **on_path(sites))
    with site.with_only("icicles"):
        yield site


@pytest.fixture
def view(page, sites, tmp_path):
    def view(game):
        for command in [
            f"play {game} house:random house:random --replays .",
            f"view {game}-00001.json --save page.html",
        ]:
            done = python("-m", "snowpit", *command.split(), sites=sites, cwd=tmp_path)
            assert done.returncode == 0, done.stderr
        page.goto((tmp_path / "page.html").as_uri())

    return view


@pytest.fixture
def sit(page, site):
    def sit(game):
        page.add_init_script("sessionStorage.pace = 'Instant'")
        page.goto(f"{site.url}/play/{game}/")
        page.get_by_role("button", name="Start the game").click()
        page.wait_for_selector('[data-turn="0"]')

    return sit


@pytest.mark.parametrize(("game", "icicle"), [("icicles", ".table-piece"), ("handmade", ".icicle")])
def test_a_table_or_a_drawing_is_shown_in_a_saved_file(page, view, axe, game, icicle):
    view(game)
    expect(page.locator("[data-hand] > :not(.back)")).to_have_count(10)
    page.get_by_label("Point of view").select_option("0")
    expect(page.locator("[data-hand] > :not(.back)")).to_have_count(5)
    page.get_by_role("slider").press("End")
    expect(page.locator(f"{icicle}[data-tone]")).to_have_count(5)
    axe()


@pytest.mark.matrix
def test_the_example_is_played_by_clicking(page, sit, axe):
    sit("icicles")
    expect(page.locator(".table-row").first).to_have_css("display", "flex")
    axe()
    for turn, prize in enumerate([1, 2, 4, 8]):
        page.wait_for_selector(f'[data-turn="{turn}"]')
        expect(page.locator(".prompt")).to_contain_text(f"worth {prize}.")
        page.locator("[data-next]").last.click()
        page.locator(".asking .primary").click()
    expect(page.locator(".prompt")).to_contain_text("with a score of")


def test_the_example_has_its_emblem_and_is_drawn_in_replays_on_the_site(page, site):
    finished = "matches/?status=finished&ladder=icicles"
    (match, *_) = eventually(lambda: site.api(finished)["results"], "a match")
    for address in ("", f"matches/{match['id']}/games/0/"):
        page.goto(f"{site.url}/{address}")
        expect(page.locator(".table-row").first).to_have_css("display", "flex")
    page.goto(f"{site.url}/ladders/icicles/")
    emblem = page.locator(".emblem")
    expect(emblem).to_have_attribute("src", "/static/games/icicles/emblem.svg")
    assert emblem.evaluate("image => image.naturalWidth") > 0


def test_a_game_that_names_no_folder_is_shown_by_its_text(page, view, sit, site, axe):
    view("older")
    expect(page.locator("pre")).to_contain_text(re.compile(r"hands: \[\[\d.*\] \[\d"))
    page.get_by_label("Point of view").select_option("0")
    expect(page.locator("pre")).to_contain_text("[- - - - -]")
    page.get_by_role("slider").press("End")
    expect(page.locator("[data-winner]")).to_contain_text("1st")
    axe()
    sit("older")
    expect(page.locator(".asking button")).to_have_count(5)
    for file in ("older/drawing.js", "icicles/greedy.py"):
        assert requests.get(f"{site.url}/static/games/{file}", timeout=60).status_code == 404


@pytest.mark.parametrize("show", ["view", "sit"])
def test_a_drawing_may_have_modules_and_pictures_and_gets_the_whole_kit(page, request, show):
    request.getfixturevalue(show)("foreign")
    expect(page.locator(".own")).to_have_text(f"Drawn: {KIT}")
    expect(page.locator(".own")).to_have_css("order", "7")
    expect(page.locator(".own")).to_have_css("background-image", re.compile("data:|dot.svg"))


@pytest.mark.parametrize(("game", "error"), [("garbled", "SyntaxError"), ("throws", "TypeError")])
def test_a_broken_drawing_is_named_and_the_game_can_still_be_played(page, view, sit, game, error):
    for show in (view, sit):
        show(game)
        expect(page.locator(".trouble")).to_contain_text(f"drawing.js of {game} cannot be used")
        expect(page.locator(".trouble")).to_contain_text(error)
        expect(page.locator("pre")).to_contain_text("prizes: [1,2,4,8,16]")
    page.locator(".asking button").first.click()
    page.wait_for_selector('[data-turn="1"]')


def test_a_broken_table_is_named_and_the_game_can_still_be_played(page, sit, site):
    sit("untabled")
    expect(page.locator(".trouble")).to_contain_text("untabled/table.py cannot be used")
    expect(page.locator("pre")).to_contain_text(HIDDEN_HAND)
    assert "table.py cannot be used: line 1 raised AttributeError" in site.output.read_text()
    page.locator(".asking button").first.click()
    page.wait_for_selector('[data-turn="1"]')


def test_broken_choices_are_logged_and_give_plain_buttons(page, sit, site):
    sit("foreign")
    expect(page.locator(".prompt")).to_have_text("Choose a move.")
    assert "foreign/choices.py cannot be used: it does not define" in site.output.read_text()


def test_a_greedy_that_breaks_closes_its_ladder_and_keeps_its_season(sites, tmp_path):
    greedy = "VERSION = 1\ndef choose(view, legal, rng): return legal[0]"
    site = RunningSite(tmp_path / "data", **on_path([sites[0], tmp_path / "games"]))
    report = """
from snowpit.maintenance.preparation import prepare
prepare()
ladder = Ladder.objects.get(game="mine")
print(ladder.is_open, *(season.anchor for season in ladder.seasons.filter(closed_at=None)))
"""
    for text, state in [(greedy, "True house:greedy@1"), ("1 / 0", "False house:greedy@1")]:
        variation(tmp_path / "games", "mine", {"greedy.py": text})
        assert site.manage("shell", "-c", report)[-1] == state


def test_a_broken_greedy_stops_only_the_playing_of_its_own_game(site):
    assert "botless/greedy.py cannot be used" in site.output.read_text()
    ladders = {ladder["slug"] for ladder in site.api("ladders/")["results"]}
    assert ("botless" in ladders, "throws" in ladders) == (False, True)
    refusal = requests.get(f"{site.url}/play/botless/", timeout=60)
    assert (refusal.status_code, "botless/greedy.py is broken" in refusal.text) == (503, True)
    for address in ("", "games/botless/", "manual/", "play/icicles/"):
        assert requests.get(f"{site.url}/{address}", timeout=60).status_code == 200
