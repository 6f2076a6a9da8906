"""Whatever is uploaded, it becomes a source or is refused in words that can be stored."""

import gzip
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arena.intake import digest
from arena.source import Rejected
from tests.uploads import tarred, zipped

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=250,
    suppress_health_check=list(HealthCheck),
)
FILES = {"b/bot.py": "import sys\n", "b/bot.toml": 'entry = "bot.py"', "b/é" + "x" * 100: "data"}
SCRAPS = ["bot", ".py", ".PY", ".txt", ".toml", ".java", "/", "\\", ".", "..", " ", "é", "C:", "\n"]
names = st.lists(st.sampled_from(SCRAPS), min_size=1, max_size=6).map("".join)


@st.composite
def damaged(draw, data):
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 4))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data[: draw(st.none() | st.integers(0, len(data)))])


def taken_or_refused(take, upload, filename="upload"):
    try:
        source = take(upload, filename)
    except Rejected as refusal:
        words = str(refusal).encode()
    else:
        assert (source.folder / source.entry).is_file()
        assert {path.name for path in source.folder.parent.iterdir()} == {"bot", "upload"}
        assert len(digest(source)) == 64
        return
    assert 20 < len(words) < 3000
    assert b"\0" not in words


@seeded
@given(st.binary(max_size=100) | st.just(b"import sys"), names | st.text(st.characters()))
@pytest.mark.slow
def test_any_file_under_any_name(take, content, filename):
    taken_or_refused(take, content, filename)


@seeded
@given(damaged(zipped(FILES)) | damaged(zipped(FILES, zipfile.ZIP_STORED)))
def test_a_damaged_zip(take, upload):
    taken_or_refused(take, upload)


@seeded
@given(damaged(tarred(FILES)) | damaged(tarred(FILES, "w")[:4608]).map(gzip.compress))
def test_a_damaged_tar(take, upload):
    taken_or_refused(take, upload)


@seeded
@given(damaged(tarred(FILES, "w:bz2")) | damaged(tarred(FILES, "w:xz")))
def test_a_damaged_bzip2_or_xz(take, upload):
    taken_or_refused(take, upload)


@seeded
@given(st.sampled_from([zipped, tarred]), st.dictionaries(names, st.binary(max_size=8), max_size=4))
@pytest.mark.slow
def test_an_archive_of_any_names(take, packed, files):
    taken_or_refused(take, packed(files))


@seeded
@given(damaged(b'language = "python"\nentry = "bot.py"\n'))
@pytest.mark.slow
def test_any_settings(take, text):
    taken_or_refused(take, zipped({"bot.py": "import sys", "bot.toml": text}))
