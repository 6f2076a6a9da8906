"""Each page is clean for axe, fits a phone, and asks no other host for anything."""

import pytest
from playwright.sync_api import expect

from tests.platform.addresses import ROWS
from tests.platform.world import build_world

# The viewer's pages have tests of their own, and the rest of these are not pages.
ELSEWHERE = ("/api/", "/play/", "/healthz", "/metrics", "/games/0/", ".png", ".zip", ".gz")
ELSEWHERE += ("/workbench/runs/", "{draft.pk}/files/", "{draft.pk}/download/", "/sso/")


@pytest.mark.matrix
@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page(live_server, page, axe, sign_in, worker, ladder, staff, width, scheme):
    world = build_world(worker, ladder, staff)
    asked, too_wide = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    sign_in(staff)
    for row in ROWS:
        method, path = row.request.split()
        if method == "GET" and not any(part in path for part in ELSEWHERE):
            assert page.goto(live_server.url + path.format(**vars(world))).ok
            if page.evaluate("document.documentElement.scrollWidth") > width:
                too_wide.append(path)
            axe()
    assert too_wide == []
    assert [url for url in asked if not url.startswith(live_server.url)] == []


@pytest.mark.matrix
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_route_can_be_tried_from_the_api_reference(live_server, page, axe, ladder, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{live_server.url}/manual/")
    cards = page.locator(".card").first.evaluate("card => getComputedStyle(card).backgroundColor")
    page.goto(f"{live_server.url}/api/v1/docs/")
    route = page.locator("#operations-ladders-ladders_list")
    expect(route).to_be_visible()
    expect(page.locator("#reference")).to_have_css("background-color", cards)
    axe()
    route.get_by_role("button").first.click()
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text('"duel"')
