"""A newcomer's way through the site, with a real worker that plays when the test says."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from snowpit.bots.models import Submission
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.playing import LAST_MOVE, house, play_rated

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", {dataTransfer, bubbles: true});
  document.querySelector(".drop").dispatchEvent(drop);
}"""
CLICK_TWICE = """(button) => {
  const stopped = [];
  addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
  button.click();
  button.click();
  return stopped;
}"""


def file(content):
    return {"name": "bot.py", "mimeType": "text/plain", "buffer": content}


def test_sign_up_drop_a_bot_and_watch_it_reach_the_ladder(live_server, page, axe, worker, ladder):
    page.goto(live_server.url)
    starter = page.locator(".start pre").inner_text()
    page.get_by_role("link", name="Sign up to upload").click()
    page.get_by_label("Name").fill("cleo")
    page.get_by_label("Password").fill("a long walk in the snow")
    page.keyboard.press("Enter")

    expect(page.get_by_text("Drop your bot here")).to_be_visible()
    page.evaluate(DROP, ["sleet.py", starter])
    expect(page.get_by_label("Bot's name")).to_have_value("sleet")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("next in line for a worker")).to_be_visible()
    axe()

    worker.play_waiting_matches()
    expect(page.get_by_text("It is on the ladder.")).to_be_visible()
    sleet = Submission.objects.get(bot__name="sleet")
    play_rated(worker, ladder, sleet, house(ladder, "greedy"))
    settle_changed_seasons()
    expect(page.locator(".steps .done")).to_have_count(4)

    page.get_by_role("link", name="See the ladder").click()
    games = page.get_by_role("row").filter(has_text="yours").get_by_role("cell").nth(4)
    expect(games).to_have_text("2")
    page.get_by_role("link", name="sleet").focus()
    play_rated(worker, ladder, sleet, house(ladder, "random"))
    expect(games).to_have_text("4")
    page.keyboard.press("Enter")

    page.get_by_role("button", name="Retire").click()
    page.get_by_role("button", name="Go back to v1").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("sleet v1 active")


def test_a_refusal_is_told_and_keeps_the_file(live_server, page, sign_in, ladder, ada, settings):
    settings.UPLOAD_PACKED_MB = 1
    sign_in(ada)
    page.goto(f"{live_server.url}/upload/?name=house:mine")
    page.set_input_files("[type=file]", file(b"#" * 2**21))
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("alert")).to_have_text("This file is 2.0 MB, and the limit is 1 MB.")

    page.set_input_files("[type=file]", file(LAST_MOVE.encode()))
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("alert")).to_contain_text("kept for the house bots")
    page.get_by_label("Bot's name").fill("mine")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("mine v1")


def test_a_replaced_file_takes_its_name_away_but_a_typed_name_stays(
    live_server, page, sign_in, ladder, ada
):
    sign_in(ada)
    page.goto(f"{live_server.url}/upload/")
    name = page.get_by_label("Bot's name")
    for dropped in ("wrong", "right"):
        page.evaluate(DROP, [f"{dropped}.py", LAST_MOVE])
        expect(name).to_have_value(dropped)
    name.fill("typed")
    page.evaluate(DROP, ["third.py", LAST_MOVE])
    expect(page.locator("#prompt")).to_have_text("third.py")
    expect(name).to_have_value("typed")


def test_an_upload_outlives_its_session(live_server, page, sign_in, ladder, ada):
    sign_in(ada)
    page.goto(f"{live_server.url}/upload/")
    page.set_input_files("[type=file]", file(LAST_MOVE.encode()))
    Session.objects.all().delete()
    page.get_by_role("button", name="Upload").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in, in a new tab").click()
    tab = opened.value
    tab.get_by_label("Name").fill("ada")
    tab.get_by_label("Password").fill("ada's password")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("link", name="My bots")).to_be_visible()
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("bot v1")


def test_a_second_click_sends_nothing_and_a_reload_makes_nothing(live_server, page, sign_in, ada):
    sign_in(ada)
    page.goto(f"{live_server.url}/account/")
    page.get_by_label("What is the new token for?").fill("laptop")
    stopped = page.get_by_role("button", name="Make a token").evaluate(CLICK_TWICE)
    assert stopped == [False, True]
    token = page.locator("#new-token").inner_text()
    page.reload()
    expect(page.locator("#new-token")).to_have_text(token)
    assert ada.tokens.count() == 1


def test_uploading_needs_no_javascript(live_server, transactional_db, browser, worker, ladder, ada):
    with browser.new_context(java_script_enabled=False) as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.goto(f"{live_server.url}/upload/")
        page.get_by_label("Name").fill("ada")
        page.get_by_label("Password").fill("ada's password")
        page.keyboard.press("Enter")
        page.set_input_files("[type=file]", file(LAST_MOVE.encode()))
        page.get_by_label("Bot's name").fill("plain")
        page.keyboard.press("Enter")
        expect(page.get_by_text("next in line for a worker")).to_be_visible()
        worker.play_waiting_matches()
        expect(page.get_by_text("It is on the ladder.")).to_be_visible()
