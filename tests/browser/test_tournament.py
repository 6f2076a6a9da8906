from playwright.sync_api import expect

from snowpit.tournaments import entering, organising, tables
from snowpit.tournaments.models import Tournament
from tests.platform import crowds
from tests.platform.playing import judged
from tests.platform.tournaments.events import copy_of, play_on


def test_from_an_announcement_to_a_replay_of_the_final(
    live_server, page, axe, sign_in, worker, ladder, staff
):
    rival = copy_of(judged(worker, staff, ladder), "rival")
    sign_in(staff)
    page.goto(f"{live_server.url}/ladders/duel/tournaments/")
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Title").fill("Winter cup")
    page.get_by_label("Format").select_option("Knockout")
    page.get_by_label("Time zone").select_option("Europe/Paris")
    page.get_by_label("Deadline").fill("2040-01-31T17:00")
    page.get_by_label("Deals in a match").fill("1")
    page.get_by_label("Hold the results back").check()
    page.get_by_role("button", name="Announce it").click()
    expect(page.get_by_text("Tue 31 Jan 2040, 17:00 CET (Europe/Paris)")).to_be_visible()

    page.get_by_role("link", name="Enter", exact=True).click()
    page.get_by_role("button", name="Save my entry").click()
    expect(page.get_by_text(rival.archive)).to_be_visible()
    cup = Tournament.objects.get()
    entering.enter(cup, rival.bot.owner)

    page.get_by_role("link", name="Winter cup").click()
    page.get_by_role("link", name="Start now").click()
    page.get_by_role("button", name="Start it").click()
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("heading", name="Running")).to_be_visible()
    play_on(worker, cup)
    expect(page.get_by_role("heading", name="Final table")).to_be_visible()  # with no reload

    page.get_by_role("link", name="Release the results").click()
    page.get_by_role("button", name="Release it").click()
    expect(page.get_by_role("heading", name="Finished", exact=True)).to_be_visible()
    page.context.clear_cookies()
    page.reload()
    axe()
    page.get_by_role("region", name="Bracket").get_by_role("link", name="Table 1").click()
    expect(page.get_by_role("link", name="Watch the first game")).to_be_visible()


def test_a_large_cross_table_by_keyboard_on_a_phone(live_server, page, axe, ladder):
    cup = crowds.entered(crowds.crowd(ladder, 110))
    organising.start(cup)
    tables.store_rounds(cup, tables.rounds_to_store(cup))
    crowds.make_up_results(cup)
    tables.review(cup)
    page.set_viewport_size({"width": 375, "height": 760})
    page.goto(f"{live_server.url}/tournaments/{cup.pk}/cross-table/")
    page.get_by_role("link", name="Next columns").focus()
    for block in ("26\u201350", "51\u201375"):
        expect(page.get_by_role("link", name="Next columns")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"against {block}")).to_be_visible()
    page.get_by_label("Find an entrant").fill("duel-77")
    page.keyboard.press("Enter")
    expect(page.locator("tr.marked")).to_contain_text("duel-77")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    axe()
