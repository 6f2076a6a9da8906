import tempfile
from pathlib import Path

import pytest

from arena.intake import take_in
from arena.source import Rejected
from tests.uploads import as_bytes


@pytest.fixture
def take(tmp_path):
    """Takes in some bytes, as a site would: from a temporary file, with their own name."""

    def take(content, filename="upload.zip", **more):
        home = Path(tempfile.mkdtemp(dir=tmp_path))
        (home / "upload").write_bytes(as_bytes(content))
        try:
            return take_in(home / "upload", home / "bot", filename=filename, **more)
        except Rejected:
            assert sorted(path.name for path in home.rglob("*")) == ["bot", "upload"]
            raise

    return take
