"""Installs the package `tiny`, whose games repeat or break, here and for any subprocess."""

from pathlib import Path

import pytest

from arena import parts
from arena.games import registry, traits
from tests.installed_games import distribution

SOURCE = Path(__file__).with_name("tiny")
ENTRY_POINTS = """
[snowpit.games]
pick = tiny:Pick
stub = tiny:Stub
fragile = tiny:Fragile
[snowpit.parts]
stub = tiny
fragile = tiny
"""


@pytest.fixture(scope="session")
def tiny_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("tiny")
    files = {f"tiny/{file.name}": file.read_text() for file in SOURCE.glob("*.py")}
    distribution(site, "tiny", ENTRY_POINTS, files)
    return site


@pytest.fixture
def tiny_games(tiny_site, monkeypatch):
    monkeypatch.syspath_prepend(tiny_site)
    monkeypatch.setenv("PYTHONPATH", str(tiny_site))
    _forget_games()
    yield
    _forget_games()


@pytest.fixture
def break_in(tiny_games, monkeypatch):
    """`break_in("view")` makes the game `fragile` fail there, and `break_in("")` mends it."""
    return lambda where: monkeypatch.setenv("FRAGILE", where)


def _forget_games():
    for cached in (registry._plugins, registry.find_game, parts.module, traits.can_sample):
        cached.cache_clear()
