import pytest

from snowpit.accounts.services import create_user
from tests.platform.competitions.classroom import make_private


@pytest.fixture
def teacher(db):
    return create_user("teacher", "teacher's password")


@pytest.fixture
def competition(ladder, teacher, ada, bob):
    return make_private(ladder, teacher, ada, bob)
