"""Fixtures for tests that run programs in a real sandbox."""

import sys

import pytest

from sandbox import SandboxError, open_sandbox
from tests import ordinary_user
from tests.services import absent

CONFINING = ["native"]


@pytest.fixture(scope="session")
def native():
    if sys.platform != "linux":
        pytest.skip("the native sandbox is for Linux")
    try:
        return open_sandbox("native")
    except SandboxError as error:
        absent(str(error))


@pytest.fixture(scope="session", params=CONFINING)
def box(request):
    """Each back end that confines. Choose one with `-k native` or `-k docker`."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def as_ordinary_user():
    """Call it with test files, to run their `native` tests again without root's powers."""
    return ordinary_user.rerun
