import pytest

from sandbox import open_sandbox
from tests import services


@pytest.fixture
def none():
    return open_sandbox("none")


@pytest.fixture(params=["none", "native", "docker"])
def any_box(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def needs():
    """Call it with a sandbox and a language. An image brings its own tools."""
    return lambda box, language: box.image or services.tools_for(language)


@pytest.fixture
def configure(tmp_path, monkeypatch):
    """Call it with the text of an operator's file."""

    def configure(text):
        (tmp_path / "languages.toml").write_text(text, encoding="utf-8")
        monkeypatch.setenv("SNOWPIT_LANGUAGES", str(tmp_path / "languages.toml"))

    return configure


def pytest_itemcollected(item):
    """The tests in this folder run compilers."""
    item.add_marker("slow")
