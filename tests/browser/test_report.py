"""The page that `snowpit tournament` writes."""

import subprocess

import pytest

from tests.running_site import SNOWPIT

FIELD = ["house:greedy", *["house:random"] * 4]
CUT_SHORT = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_every_name_can_be_read_and_an_empty_seat_is_no_entrant(page, axe, tmp_path, format):
    options = ["--format", format, "--deals=1", "--jobs=1", "--seed=snow", "--out", tmp_path]
    subprocess.run([*SNOWPIT, "tournament", "melding-snow", *FIELD, *options], check=True)
    page.goto((tmp_path / "report.html").as_uri())
    for round in page.locator("summary").all():
        round.click()
    assert page.locator(".who").evaluate_all(CUT_SHORT) == 0
    assert set(page.locator(".house .who").all_inner_texts()) == {"empty seat"}
    axe()
