import pytest

from sandbox import Limits
from sandbox.unconfined import Unconfined
from tests.sandbox.programs import python


@pytest.fixture(params=["none", "portable", "native", "docker"])
def any_box(request):
    if request.param in ("none", "portable"):
        return Unconfined(portable=request.param == "portable")
    return request.getfixturevalue(request.param)


@pytest.fixture
def start(tmp_path):
    """Starts Python code as a bot, and stops it when the test ends."""
    started = []

    def start(box, code, *arguments, **limits):
        program = python(box, tmp_path / f"bot{len(started)}", code, *arguments)
        started.append(box.start(program, Limits(**limits)))
        return started[-1]

    yield start
    for process in started:
        process.stop()
