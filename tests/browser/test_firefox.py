"""The viewer and the workbench in Firefox as people install it, which Playwright cannot drive."""

import shutil

import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By

from snowpit.viewer.reel import reel_of
from snowpit.viewer.standalone import standalone_page
from snowpit.workbench import drafts
from snowpit.workbench.models import Run
from tests.replays import GAMES, at_the_usual_table
from tests.running_site import eventually
from tests.servers import TOOLS
from tests.services import absent


@pytest.fixture(scope="module")
def firefox():
    driver, browser = (
        shutil.which(name, path=TOOLS / "firefox/bin" / folder) or shutil.which(name)
        for name, folder in (("geckodriver", ""), ("firefox", "FirefoxApp"))
    )
    if not (driver and browser):
        absent("Firefox and geckodriver are not installed; .ci/run shows how to get them")
    options = FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    for argument in ("-headless", "--width=1366", "--height=900"):
        options.add_argument(argument)
    with Firefox(options, FirefoxService(driver)) as running:
        errors = []
        running.script.add_javascript_error_handler(lambda error: errors.append(error.text))
        yield running
    assert errors == []


def shown(firefox, selector):
    def first():
        found = firefox.find_elements(By.CSS_SELECTOR, selector)
        return next((each for each in found if each.is_displayed()), None)

    return eventually(first, selector, seconds=90)


@pytest.mark.parametrize("game", GAMES)
def test_the_viewer_goes_to_the_end_of_a_game(firefox, tmp_path, game):
    replay = at_the_usual_table(game)
    (file := tmp_path / "game.html").write_text(standalone_page(replay), "utf-8")
    firefox.get(file.as_uri())
    assert shown(firefox, ".felt").size["width"] > 300
    ActionChains(firefox).send_keys(Keys.RIGHT, Keys.RIGHT, Keys.END).perform()
    assert shown(firefox, ".viewer-ending").text.split() == str(reel_of(replay).ending).split()


def test_the_workbench_runs_what_is_typed(
    firefox, transactional_db, live_server, client, ada, ladder, worker
):
    draft = drafts.start_from_starter(ada, ladder, "python")
    client.force_login(ada)
    firefox.get(f"{live_server.url}/healthz")
    firefox.add_cookie({"name": "sessionid", "value": client.cookies["sessionid"].value})
    firefox.get(f"{live_server.url}/workbench/{draft.pk}/")
    shown(firefox, "#editor .ace_line")
    keys = ActionChains(firefox).click(shown(firefox, "#editor"))
    keys.key_down(Keys.CONTROL).send_keys(Keys.END).key_up(Keys.CONTROL).send_keys("# thaw")
    keys.key_down(Keys.CONTROL).send_keys(Keys.RETURN).key_up(Keys.CONTROL).perform()
    eventually(Run.objects.exists, "the run")
    worker.play_waiting_matches()
    assert shown(firefox, "#game .felt").size["width"] > 300
    draft.refresh_from_db()
    assert draft.files["bot.py"].endswith("# thaw")
    firefox.get("about:blank")  # it stops polling before the database is emptied
