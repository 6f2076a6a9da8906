"""The manual stays true to the code."""

import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def test_the_readme_shows_the_example_bot_as_it_is():
    assert (CHECKOUT / "examples/bot.py").read_text() in PAGES[0].read_text()


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#|/)([^)#\s]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_setting_is_in_the_manual():
    settings = (CHECKOUT / "platform/snowpit/settings.py").read_text()
    manual = "".join(page.read_text() for page in PAGES)
    names = re.findall(r'env\.\w+\(\s*"(\w+)"', settings)
    assert "SANDBOX" in names
    assert [name for name in names if not re.search(rf"(SNOWPIT_|`){name}\b", manual)] == []
