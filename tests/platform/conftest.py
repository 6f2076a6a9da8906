"""Fixtures for tests of the site that run in this process, on a real database."""

import shutil
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from rest_framework.test import APIClient

from arena import seeds
from arena.games.registry import add_ons
from snowpit.accounts.services import create_user, issue_token
from snowpit.background.worker import MatchWorker
from snowpit.bots.versions import retire
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.operations.equipment import find_equipment
from snowpit.pages import prepared


@pytest.fixture(autouse=True)
def _own_store(settings, tmp_path):
    """Ids start again in each test, so each needs files and prepared queries of its own."""
    prepared._statements.clear()
    default = settings.STORAGES["default"] | {"OPTIONS": {"location": tmp_path / "files"}}
    settings.STORAGES = settings.STORAGES | {"default": default}


@pytest.fixture(autouse=True)
def _own_limits(settings):
    """For the same reason, no test may inherit another's count towards an hourly limit."""
    shutil.rmtree(settings.DATA / "cache" / "limits", ignore_errors=True)


@pytest.fixture
def fixed_seeds(monkeypatch):
    """The same matches in every run, for a test that rests on how they go."""
    rng = Random(0)
    source = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr(seeds, "secrets", source)


@pytest.fixture
def ladder(db):
    """Melding Snow for two, where only the quick house bots play."""
    ladder = Ladder(slug="duel", title="Duel", game="melding-snow", variant="standard", players=2)
    save_ladder(ladder)
    for slow in ladder.bots.filter(name="house:search"):
        retire(slow)
    return ladder


@pytest.fixture
def ada(db):
    return create_user("ada", "ada's password")


@pytest.fixture
def bob(db):
    return create_user("bob", "bob's password")


@pytest.fixture
def staff(db):
    return create_user("staff", "staff's password", staff=True)


@pytest.fixture
def api(db):
    """`api(user)` is a client with that user's token, and `api()` a visitor's."""

    def client_of(user=None):
        return APIClient(
            headers={"Authorization": f"Token {issue_token(user, 'test')}"} if user else {}
        )

    return client_of


@pytest.fixture(scope="session")
def equipment(native):
    return find_equipment("native")


@pytest.fixture
def worker(db, equipment):
    """A real worker with the real sandbox, which plays when the test tells it to."""
    worker = MatchWorker(replace(equipment, add_ons=add_ons()))  # the test may have installed one
    worker.report()
    return worker
