"""Real Chromium. Point `page` at pytest-django's `live_server`, or at a `RunningSite`."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.platform.conftest import (  # noqa: F401
    _own_store,
    ada,
    bob,
    equipment,
    ladder,
    staff,
    worker,
)
from tests.services import program

# Only there to stop a test from hanging, so long enough for a busy machine.
PATIENCE_MS = 90_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = (
        os.environ.get("CHROMIUM")
        or shutil.which("chromium-browser")
        or program("chromium", "Debian's chromium")
    )
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def console_errors():
    """What `page` has logged. A test that provokes an error checks it, then clears the list."""
    return []


@pytest.fixture
def page(request, browser, console_errors):
    """Fails its test on a console error, an uncaught exception or a breach of the CSP."""
    if "live_server" in request.fixturenames:
        # Set up first, so that the page has stopped polling before the database is emptied.
        request.getfixturevalue("transactional_db")
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.on("console", lambda said: said.type == "error" and console_errors.append(said.text))
    page.on("pageerror", lambda error: console_errors.append(str(error)))
    yield page
    context.close()
    assert console_errors == []


@pytest.fixture
def axe(page):
    """`axe()` fails on any serious or critical finding in the page as it stands."""

    def check():
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        findings = [
            (found["id"], node["html"], node["failureSummary"])
            for found in violations
            for node in found["nodes"]
            if found["impact"] in ("serious", "critical")
        ]
        assert findings == [], page.url

    return check


@pytest.fixture
def sign_in(page, client, live_server):
    """`sign_in(user)` gives the page that user's session on `live_server`."""

    def sign_in(user):
        client.force_login(user)
        session = client.cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])

    return sign_in
