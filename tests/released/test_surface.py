"""A program written against a release keeps working."""

import re

import pytest

from tests.released import RELEASES, surface
from tests.released.surface.operation import CHECKOUT
from tests.released.surface.python import public_names


@pytest.fixture(scope="module")
def today():
    return surface.facts()


def test_the_first_release_is_kept():
    assert "1eecca5" in [release.name for release in RELEASES]


def test_nothing_released_is_gone_and_nothing_more_is_required(release, today):
    released = set((release / "surface.txt").read_text().splitlines())
    found = surface.breaks(released, today)
    assert not found, "\n".join([f"Programs written against {release.name} may break.", *found])


def listed():
    table = public_names()
    return {*table, *(f"{module}.{name}" for module, names in table.items() for name in names)}


def test_every_name_in_the_manuals_table_exists(today):
    assert {name for name in listed() if f"python {name}" not in today} == set()


def test_the_manuals_table_has_all_that_people_are_shown_to_import():
    shown = set()
    for pattern in ("README.md", "docs/*.md", "examples/**/*.py", "platform/**/starters/*/*.txt"):
        for path in CHECKOUT.glob(pattern):
            imports = re.findall(r"from (arena[\w.]*) import (\([^)]*|[\w, ]+)", path.read_text())
            for module, names in imports:
                names = re.findall(r"(\w+)(?: as \w+)?", names)
                shown |= {f"{module}.{name}" for name in names}
    assert "arena.bot.Turn" in shown
    assert shown - listed() == set()
