"""Uploads that cannot be bots, and the words that each must be refused with."""

import gzip
import re
import stat
import tarfile
import zipfile
from functools import partial
from random import Random

import pytest

from arena.intake import IntakeLimits, take_in
from arena.source import Rejected
from tests.uploads import read_folder, tarred, write_folder, zipped

BOT = {"bot.py": "import sys\n"}
TWO_FILES = BOT | {"weights": Random(0).randbytes(5000)}
MB = 1 << 20


def zip_link():
    info = zipfile.ZipInfo("link")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped(BOT | {info: "bot.py"})


def encrypted():
    data = bytearray(zipped(BOT))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def with_settings(text):
    return zipped(BOT | {"bot.toml": text})


REFUSALS = [
    (b"", '"upload.zip" is empty'),
    (b"\xef\xbb\xbf \r\n", "is empty"),
    (zipped({}), "is empty"),
    (zipped({"bot.py": "\n"}), 'The entry point, "bot.py", is empty'),
    (b"%PDF-1.7\n", "is a PDF document"),
    (zipped({"bot.py": "%PDF-1.7\n"}), '"bot.py", is a PDF document'),
    (b"Rar!\x1a\x07\x01\x00", "is a RAR archive"),
    (zipped({"bot.py": tarred(BOT, "w:bz2")}), "is a bzip2 archive"),
    (b"\x7fELF\x02", "is a compiled program"),
    (b"{\\rtf1 import sys}", "RTF"),
    (b'{"cells": [{"cell_type": "code"}]}', "is a Jupyter notebook"),
    (b"\x01\x02\x00\x00\x03", "is a binary file"),
    (b"Dear organiser,", "Python (.py)"),
    (gzip.compress(b"import sys\n"), "not a tar archive"),
    (zipped(TWO_FILES)[:-30], "zip archive that is cut short"),
    (tarred(TWO_FILES)[:-2000], "cut short"),
    (tarred(TWO_FILES, "w")[:1024], "cut short"),
    (tarred(TWO_FILES)[:-8] + bytes(8), "damaged"),
    (zipped(BOT, zipfile.ZIP_STORED).replace(b"import", b"export"), "damaged"),
    (encrypted(), "encrypted"),
    (zipped(BOT, zipfile.ZIP_BZIP2), "unusual method"),
    (zipped(BOT, zipfile.ZIP_LZMA), "unusual method"),
    (zipped(BOT | {"../evil.py": ""}), '"../evil.py" leads outside'),
    (zipped(BOT | {"a\\..\\..\\evil.py": ""}), "leads outside"),
    (zipped(BOT | {"C:\\evil.py": ""}), "leads outside"),
    (tarred(BOT | {"/nowhere/evil.py": ""}), '"/nowhere/evil.py" leads outside'),
    (zipped(BOT | {"a\nb": ""}), '"a?b" has a character'),
    (zipped(BOT | {"é" * 200: ""}), "longer than 255 bytes"),
    (zipped(BOT | {"a/" * 300 + "b": ""}), "longer than 500 characters"),
    (zipped(BOT | {"a/" * 40 + "b": ""}), "more than 32 folders deep"),
    (zipped({f"{n}/" * 30 + "b": "" for n in range(200)}), "limit of 5,000 folders"),
    (zipped(BOT | {"./bot.py": ""}), '"bot.py" twice'),
    (zipped(BOT | {"bot.py/inner": ""}), "clashes"),
    (zip_link(), '"link" is a link'),
    (tarred(BOT | {"l": {"type": tarfile.SYMTYPE, "linkname": ".."}}), '"l" is a link'),
    (tarred(BOT | {"l": {"type": tarfile.LNKTYPE, "linkname": "bot.py"}}), '"l" is a link'),
    (tarred(BOT | {"d": {"type": tarfile.CHRTYPE}}), '"d" is a device'),
    (tarred(BOT | {"a": {"pax_headers": {"comment": "1" * MB}}}), "too long to read"),
    (zipped(BOT | {"main.py": "1"}), '"bot.py", "main.py". To choose, put a file called bot.toml'),
    (zipped({"a.py": "1", "b.js": "1"}), 'entry point: "a.py", "b.js"'),
    (zipped({"train.py": "1", "src/bot.py": "1"}), '"train.py", "src/bot.py"'),
    (zipped({"notes.md": "1", "bot.hs": "1"}), 'no entry point. Its files: "bot.hs", "notes.md"'),
    (with_settings("a." * 8000 + "a = 1"), "bot.toml has a key of more than 32 parts"),
    (with_settings("entry = bot.py"), "bot.toml is not valid TOML: Invalid value (at line 1"),
    (with_settings('entry = "clever.py"'), '"clever.py", which is not in the upload'),
    (with_settings('entry = "../bot.py"'), "leads outside"),
    (with_settings('entry = "bot.toml"'), "does not tell its language"),
    (with_settings("entry = 3"), "must be text"),
    (with_settings('Entyr = "bot.py"'), "Did you mean `entry`?"),
    (with_settings('[bot]\nentry = "bot.py"'), 'take out the heading "bot"'),
    (with_settings("leave_out = 3"), '`leave_out` must be a list of texts, as in leave_out = ["'),
    (with_settings(f"defines = {['A'] * 51}"), "It may have 50"),
    (with_settings('defines = ["-O0"]'), '"-O0", which is neither NAME nor NAME=VALUE'),
    (with_settings('header_folders = ["inc"]'), '"inc", which is no folder of the upload'),
    (with_settings('class_path = ["../lib"]'), '"../lib", which leads outside'),
    (with_settings("import_folders = ['C:\\lib']"), "which leads outside"),
    (with_settings('leave_out = ["BOT.py"]'), "differs in case"),
    (with_settings('entry = "bot.py"\nleave_out = ["*.py"]'), "covers the entry point"),
    (with_settings('leave_out = ["*.py"]'), 'no entry point. Its files: "bot.py"'),
    (with_settings('language = "cobol"'), '"cobol". The languages: python'),
]


@pytest.mark.parametrize(("upload", "words"), REFUSALS, ids=[words for _, words in REFUSALS])
def test_the_refusal_names_the_cause(take, upload, words):
    with pytest.raises(Rejected, match=re.escape(words)):
        take(upload)


def test_a_link_in_a_folder_is_refused(tmp_path):
    folder = write_folder(tmp_path / "work", BOT)
    (folder / "elsewhere").symlink_to(tmp_path)
    with pytest.raises(Rejected, match='"elsewhere" is a link'):
        take_in(folder, tmp_path / "bot")


def test_a_folder_that_is_in_use_is_never_written_to(tmp_path):
    folder = write_folder(tmp_path / "work", BOT)
    with pytest.raises(FileExistsError):
        take_in(folder / "bot.py", folder)
    assert read_folder(folder) == {"bot.py": b"import sys\n"}


@pytest.mark.parametrize(
    "packed", [zipped, tarred, partial(tarred, mode="w:bz2"), partial(tarred, mode="w:xz")]
)
class TestLimits:
    def test_on_the_packed_size(self, take, packed):
        upload = packed(BOT | {"weights": Random(0).randbytes(MB)})
        with pytest.raises(Rejected, match="the limit of 1 MB"):
            take(upload, limits=IntakeLimits(packed_mb=1))

    def test_on_the_unpacked_size(self, take, packed):
        files, limits = BOT | {"a": bytes(MB - len(BOT["bot.py"]))}, IntakeLimits(unpacked_mb=1)
        assert take(packed(files), limits=limits).entry == "bot.py"
        with pytest.raises(Rejected, match='limit of 1 MB at "b"'):
            take(packed(files | {"b": "1"}), limits=limits)

    def test_on_files_which_litter_is_not(self, take, packed):
        files, limits = BOT | {"a": "", ".git/HEAD": ""}, IntakeLimits(files=2)
        assert take(packed(files), limits=limits).entry == "bot.py"
        with pytest.raises(Rejected, match="limit of 2 files"):
            take(packed(files | {"b": ""}), limits=limits)


def test_a_tar_is_refused_on_the_header_alone(take):
    header = tarfile.TarInfo("weights")
    header.size = 201 * MB
    with pytest.raises(Rejected, match='limit of 200 MB at "weights"'):
        take(gzip.compress(header.tobuf()))


def test_even_litter_has_a_limit(take):
    with pytest.raises(Rejected, match="over 20,000 entries"):
        take(zipped(BOT | {f".git/{n}": "" for n in range(20_000)}, zipfile.ZIP_STORED))
