import pytest

from tests.released import RELEASES


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of what was kept from one release."""
    return request.param
