"""Fixtures for tests that run programs in a real sandbox."""

import os
import signal
import sys
from pathlib import Path

import pytest

from sandbox import SandboxError, open_sandbox
from tests import ordinary_user
from tests.services import absent
from tests.tiny_games import break_in, tiny_games, tiny_site  # noqa: F401

SLOW_FIXTURES = {"engine", "as_ordinary_user"}
LONGEST_FILES = (
    "test_stored.py",
    "test_production.py",
    "test_backup.py",
)


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every command that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # `snowpit check` must not find a site that whoever runs the tests is logged in to.
    os.environ["SNOWPIT_CONFIG"] = str(Path(__file__).with_name("no-logins"))


def pytest_itemcollected(item):
    """A test that needs Docker, or runs a whole file again, is slow without saying so."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if SLOW_FIXTURES.intersection(item.fixturenames) or parameters.get("box") == "docker":
        item.add_marker("slow")
    # The sandbox's own tests, and Python's, hold Docker to the same behaviour.
    if parameters.get("box") == "docker" and item.path.parent.name in ("languages", "referee"):
        item.add_marker("matrix")


def pytest_collection_modifyitems(items):
    """These go first, so that no process is left to finish one alone."""
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)


@pytest.fixture(scope="session")
def native():
    if sys.platform != "linux":
        pytest.skip("the native sandbox is for Linux")
    try:
        return open_sandbox("native")
    except SandboxError as error:
        absent(str(error))


@pytest.fixture(scope="session")
def engine(pytestconfig):
    """A private Docker engine. Its `environment` leads a subprocess to it, and to the image."""
    if sys.platform != "linux":
        pytest.skip("DOCKER IS NOT TESTED: a private engine needs Linux")
    from tests import docker_engine

    with docker_engine.shared_engine() as running:
        in_matrix = "not matrix" not in pytestconfig.option.markexpr
        running.environment = docker_engine.environment(running, every_language=in_matrix)
        yield running


@pytest.fixture(scope="session")
def docker(engine):
    from tests import docker_engine

    with docker_engine.using(engine.environment):
        return open_sandbox("docker")


@pytest.fixture(scope="session", params=["native", "docker"])
def box(request):
    """Each back end that confines. Choose one with `-k native` or `-k docker`."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def as_ordinary_user():
    """Call it with test files, to run their `native` tests again without root's powers."""
    return ordinary_user.rerun
