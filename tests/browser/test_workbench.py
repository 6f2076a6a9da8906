"""The workbench, with a real worker that plays when the test says."""

import re
from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from arena.languages import languages
from snowpit.bots.models import Submission
from snowpit.errors import Unavailable
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.ratings.settling import settle_changed_seasons
from snowpit.workbench import drafts
from snowpit.workbench.models import Draft, Run
from snowpit.workbench.pruning import prune_runs
from tests.platform.playing import house, judged, play_rated

TEXT = "ace.edit('editor').getValue()"
SIZES = [(1366, 700, "light"), (820, 1100, "dark"), (1024, 700, "dark")]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def run(page, worker, keys="Control+Enter"):
    with page.expect_response("**/run/"):
        page.keyboard.press(keys)
    worker.play_waiting_matches()
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false")


def type_at_the_end(page, text):
    page.locator("#editor").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def only_failed_requests(console_errors):
    assert all(error.startswith("Failed to load resource") for error in console_errors)
    console_errors.clear()


@pytest.fixture
def draft(live_server, page, sign_in, ada, ladder):
    draft = drafts.start_from_starter(ada, ladder, "python")
    sign_in(ada)
    page.goto(f"{live_server.url}/workbench/{draft.pk}/")
    return draft


@contextmanager
def no_connection(page):
    """The site refuses too, since what a page sends as it closes gets past the browser's routes."""
    page.on("dialog", lambda leaving: leaving.accept())
    page.route("**/files/", lambda route: route.abort())
    with patch.object(drafts, "save", side_effect=Unavailable("Cut off.")):
        yield
    page.unroute("**/files/")


def stored(draft):
    return Draft.objects.get(pk=draft.pk).files["bot.py"]


def test_the_tutorial_from_sign_up_to_a_rated_bot_that_beats_the_house(
    live_server, page, axe, worker
):
    ladder = Ladder(slug="slope", title="Slope", game="avalanche", variant="standard", players=3)
    save_ladder(ladder)
    page.emulate_media(reduced_motion="reduce")
    page.goto(live_server.url)
    page.get_by_role("link", name="Write your first bot").click()
    page.get_by_role("link", name="Sign up to start").click()
    page.get_by_label("Name").fill("cleo")
    page.get_by_label("Password").fill("a long walk in the snow")
    page.keyboard.press("Enter")
    button(page, "Start the lesson").click()
    expect(page.get_by_role("heading", name="Watch it play")).to_be_visible()
    run(page, worker)
    expect(page.locator(".game-verdict")).to_contain_text("of 3")
    run(page, worker, "Control+Shift+Enter")
    expect(page.locator("#score h2")).to_contain_text("% against house:greedy")

    def take_the_tutorials_code(number):
        page.get_by_role("tab", name="Tutorial").click()
        button(page, "Put this in the editor").nth(number).click()

    take_the_tutorials_code(0)
    type_at_the_end(page, "def oops")
    run(page, worker)
    expect(page.locator("#problem")).to_contain_text("SyntaxError")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("10")

    take_the_tutorials_code(0)
    run(page, worker)
    expect(page.locator("#problem .cause")).to_have_text("KeyError: 'cards'")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("5")
    expect(page.locator(".move-list [aria-current]")).to_contain_text("faults (crash)")
    expect(page.locator(".inspected")).to_contain_text("hand: [")
    for width, height, scheme in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        for part in ("#run", "#editor", "#problem", ".tabletop", ".transport", ".inspector"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
        axe()

    page.evaluate("ace.edit('editor').find('cards')")
    page.evaluate("ace.edit('editor').focus()")
    page.keyboard.type("hand")
    run(page, worker)
    expect(page.locator(".game-verdict")).to_contain_text("of 3")
    expect(page.locator("#problem")).to_be_empty()
    expect(page.get_by_text("It faulted last time.")).to_be_visible()
    expect(page.locator(".inspected pre").first).to_contain_text("I hold [")

    take_the_tutorials_code(1)
    run(page, worker)
    change = page.get_by_role("button", name="First change")
    step = re.search(r"step (\d+)", change.inner_text())[1]
    expect(page.locator(".move-list [aria-current] .step-number")).to_have_text(step)
    run(page, worker, "Control+Shift+Enter")
    expect(page.locator(".conclusion")).to_contain_text("It is ahead. Better than the previous run")
    axe()
    page.locator(".worst button").first.click()
    expect(page.locator("#game")).to_be_focused()

    button(page, "Submit…").click()
    page.get_by_label("Bot's name").fill("hoarder")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="hoarder v1")).to_be_visible()
    worker.play_waiting_matches()
    hoarder = Submission.objects.get(bot__owner__name="cleo")
    greedy = house(ladder, "greedy")
    play_rated(worker, ladder, hoarder, greedy, greedy, deals=20)
    settle_changed_seasons()
    expect(page.locator("#submitted .steps .done")).to_have_count(4)
    assert int(page.locator("#submitted dd").first.inner_text().split()[0]) > 1500


def test_work_survives_a_lost_connection_a_reload_and_an_expired_session(
    page, draft, sign_in, ada, console_errors
):
    expect(page.get_by_text("No worker is running")).to_be_visible()
    with no_connection(page):
        type_at_the_end(page, "# offline")
        expect(page.get_by_text("This browser keeps your changes")).to_be_visible()
        page.reload()
        expect(page.get_by_text("This browser keeps your changes")).to_be_visible()
        assert page.evaluate(TEXT).endswith("# offline")
        assert not stored(draft).endswith("# offline")
        Session.objects.all().delete()

    type_at_the_end(page, ", signed out")
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    sign_in(ada)
    page.keyboard.press("Control+s")
    saved(page)
    assert stored(draft).endswith("# offline, signed out")
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "unsaved" in key]
    only_failed_requests(console_errors)


def test_changes_to_a_draft_that_has_gone_are_offered_back(
    live_server, page, draft, console_errors
):
    with no_connection(page):
        type_at_the_end(page, "# never sent")
        page.goto(live_server.url)
        draft.delete()
    page.goto(f"{live_server.url}/workbench/")
    button(page, "Save them as a new draft").click()
    page.wait_for_url(re.compile(r"/workbench/\d+/"))
    saved(page)
    assert Draft.objects.get().files["bot.py"].endswith("# never sent")
    only_failed_requests(console_errors)


def test_a_result_that_comes_late_or_has_been_pruned_gets_in_nobodys_way(
    page, draft, worker, console_errors
):
    run(page, worker)
    Run.objects.update(created_at=timezone.now() - timedelta(days=2))
    prune_runs()
    type_at_the_end(page, "def oops(:\n")
    with page.expect_response(lambda answer: answer.url.endswith("/run/") and answer.ok):
        page.keyboard.press("Control+Enter")
    page.keyboard.press("Control+Home")
    page.keyboard.type("# typed")
    worker.play_waiting_matches()
    expect(page.locator("#problem")).to_contain_text("SyntaxError")
    page.keyboard.type(" meanwhile")
    assert page.evaluate(TEXT).startswith("# typed meanwhile")
    only_failed_requests(console_errors)


def test_every_language_is_highlighted(page, draft):
    names = [entry for language in languages().values() for entry in language.entries]
    modes = page.evaluate(
        "async names => names.map((await import('/static/workbench/ace.js')).modeOf)", names
    )
    assert "ace/mode/text" not in modes


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("Keep both", ["# theirs", "# mine"]),
        ("Use theirs", ["# theirs"]),
        ("Replace theirs with mine", ["# mine"]),
    ],
)
def test_a_change_from_elsewhere_is_a_question(page, draft, ada, console_errors, choice, kept):
    def save_elsewhere_first(route):
        drafts.save(draft, {"bot.py": "# theirs"}, ada, revision=1, tab="elsewhere")
        route.continue_()

    page.route("**/files/", lambda r: save_elsewhere_first(r) if r.request.post_data else r.abort())
    type_at_the_end(page, "# mine")
    expect(page.get_by_text("Another tab has changed this draft")).to_be_visible()
    page.unroute("**/files/")
    assert stored(draft) == "# theirs"
    button(page, choice).click()
    saved(page)
    assert [stored(each).splitlines()[-1] for each in Draft.objects.order_by("pk")] == kept
    page.wait_for_url(f"**/workbench/{Draft.objects.latest('pk').pk}/")
    assert page.evaluate(TEXT).endswith(kept[-1])
    only_failed_requests(console_errors)


def test_files_search_and_undo_by_keyboard_alone(page, draft):
    def tab_to(selector, keys="Tab"):
        for _ in range(40):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            page.keyboard.press(keys)
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("#add-file")
    page.keyboard.press("Enter")
    page.keyboard.type("brain/cells.py\n")
    expect(page.locator("#files [aria-current]")).to_have_text("brain/cells.py")
    page.keyboard.type("depth")
    saved(page)
    assert Draft.objects.get().files["brain/cells.py"] == "depth"
    page.keyboard.press("Control+f")
    expect(page.get_by_placeholder("Search for")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_placeholder("Search for")).to_be_hidden()
    page.keyboard.press("Control+z")
    assert page.evaluate(TEXT) != "depth"

    page.keyboard.press("Escape")
    tab_to("#add-file", "Shift+Tab")
    page.keyboard.press("Enter")
    page.keyboard.type("a/name/too/long/for/a/tab.py\n")
    page.keyboard.press("Escape")
    tab_to("#files select", "Shift+Tab")
    page.keyboard.press("ArrowDown")
    assert "def choose" in page.evaluate(TEXT)
    tab_to("[role=tab]")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#rules").get_by_role("heading", name="The view")).to_be_attached()
    saved(page)


def test_try_my_draft_from_a_rated_replay(live_server, page, sign_in, worker, ada, ladder):
    match = play_rated(worker, ladder, house(ladder, "random"), judged(worker, ada, ladder))
    sign_in(ada)
    page.goto(f"{live_server.url}/matches/{match.pk}/games/1/")
    with page.expect_response("**/run/"):
        button(page, "Try my draft on this deal").click()
    worker.play_waiting_matches()
    expect(page.get_by_text("Every move is the same as last time.")).to_be_visible()
    expect(button(page, "against house:random")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Every move is the same as last time.")).to_be_visible()
