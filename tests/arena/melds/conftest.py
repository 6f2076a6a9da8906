import pytest

from tests.services import absent


@pytest.fixture(scope="session")
def fast():
    try:
        from arena.melds import _fast
    except ImportError:
        absent("the C extension was not built; it needs a C compiler")
    return _fast
