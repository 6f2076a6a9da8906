"""Uploads as people make them, each of which must come out as the clean one does."""

import io
import os
import tarfile
import unicodedata

import pytest

from arena.intake import IntakeLimits, digest, pack, take_in, unpack
from tests.uploads import read_folder, tarred, write_folder, zipped

CODE = 'import sys\nprint("café")\n'
BOT = {
    "bot.py": CODE.encode(),
    "helpers/__init__.py": b"",
    "données/mes poids.bin": b"\xff\xfe\r\n\x00",
}
C = "#include <stdio.h>\nint main(void) {}\n"
JAVA = "public class Clever { public static void main(String[] a) {} }\n"
LITTER = {
    "__MACOSX/My Bot/._bot.py": "x",
    "._My Bot": "x",
    "My Bot/.DS_Store": "x",
    "My Bot/Icon\r": "",
    "My Bot/.git/HEAD": "x",
    "My Bot/__pycache__/bot.cpython-311.pyc": "x",
    "My Bot/venv/lib/main.py": "x",
    "My Bot/py311/pyvenv.cfg": "x",
    "My Bot/py311/bin/activate_this.py": "x",
}
LINK = {"type": tarfile.SYMTYPE, "linkname": "python3"}


def renamed(change):
    return {change(name): content for name, content in BOT.items()}


IN_A_FOLDER = renamed("My Bot/{}".format)
PACKINGS = {
    "zip": zipped(BOT),
    "zip of the folder, with litter": zipped({"My Bot/": ""} | IN_A_FOLDER | LITTER),
    "zip of the folder's folder": zipped(renamed("Users/me/bot/{}".format)),
    "zip from Windows": zipped({"b\\": ""} | renamed(lambda name: f"b/{name}".replace("/", "\\"))),
    "zip with names as macOS spells them": zipped(
        renamed(lambda n: unicodedata.normalize("NFD", n))
    ),
    "zip with unmarked UTF-8": zipped(renamed(lambda n: n.replace("é", "@@"))).replace(
        b"nn@@", "nné".encode()
    ),
    "zip in code page 437": zipped(renamed(lambda n: n.replace("é", "@"))).replace(
        b"nn@", b"nn\x82"
    ),
    "tar": tarred(renamed("./{}".format), "w"),
    "tar.gz with an environment's links": tarred(
        IN_A_FOLDER | LITTER | {"My Bot/py311/bin/python": LINK}
    ),
    "saved by Notepad": zipped(renamed(lambda name: name.replace("bot.py", "bot.py.txt"))),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_however_it_is_packed_and_named_it_is_the_same_bot(take, packing):
    source = take(PACKINGS[packing], "bot.py")
    assert (source.language, source.entry) == ("python", "bot.py")
    assert read_folder(source.folder) == BOT


def test_a_folder_is_taken_like_its_zip_and_left_alone(take, tmp_path):
    folder = write_folder(tmp_path / "work", IN_A_FOLDER | LITTER)
    before = read_folder(folder)
    assert digest(take_in(folder, tmp_path / "bot")) == digest(take(zipped(BOT)))
    assert read_folder(folder) == before


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_however_it_was_saved_it_is_the_same_code(take, encoding, newline):
    source = take(CODE.replace("\n", newline).encode(encoding), "bot.py")
    assert read_folder(source.folder) == {"bot.py": CODE.encode()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_may_lie_across_any_boundary(take, encoding, shift):
    code = f"import sys\n#{' ' * shift}{'🙂' * 3000}\n"
    assert read_folder(take(code.encode(encoding), "bot.py").folder) == {"bot.py": code.encode()}


def test_python_that_declares_its_encoding_keeps_it(take):
    code = "# -*- coding: koi8-r -*-\nprint('снег')\n".encode("koi8-r")
    assert read_folder(take(code, "bot.py").folder) == {"bot.py": code}


@pytest.mark.parametrize(
    ("filename", "code", "language", "entry"),
    [
        ("mon été (2).py", CODE, "python", "mon été (2).py"),
        ("bot.py.txt", CODE, "python", "bot.py"),
        ("BOT.PY", CODE, "python", "BOT.py"),
        ("C:\\Users\\me\\clever.py", CODE, "python", "clever.py"),
        ("../-x.py", CODE, "python", "bot.py"),
        ("random.py", CODE, "python", "bot.py"),
        ("clever", CODE, "python", "bot.py"),
        ("bot.zip", CODE, "python", "bot.py"),
        ("bot.txt", C, "c", "bot.c"),
        ("bot.txt", "#include <cstdio>\nint main() {}", "cpp", "bot.cpp"),
        ("bot", "process.stdin.resume()", "javascript", "bot.js"),
        ("Clever (1).java", JAVA, "java", "Clever.java"),
    ],
)
def test_one_file_may_have_any_name(take, filename, code, language, entry):
    source = take(code, filename)
    assert (source.language, source.entry) == (language, entry)
    assert read_folder(source.folder) == {entry: code.encode()}


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"Main.PY": CODE, "train.py": CODE}, "Main.py"),
        ({"clever.py": CODE, "helpers/cards.py": CODE}, "clever.py"),
        ({"bot.py": CODE, "old/main.py": CODE}, "bot.py"),
        ({"README.md": "", "src/bot.py": CODE, "src/cards.py": CODE}, "src/bot.py"),
        ({"main.c": C, "bot.c": "int choose(void) { return 0; }"}, "main.c"),
        ({"Clever.java": JAVA, "Cards.java": "class Cards {}"}, "Clever.java"),
        ({"play.js": "1", "node_modules/a/index.js": "1"}, "play.js"),
        ({"bot.py": CODE, "main.py": CODE, "bot.toml": 'entry = "main.py"'}, "main.py"),
        ({"bot.py": CODE, "bot.c": C, "bot.toml": 'name = "Al"\nlanguage = "C"'}, "bot.c"),
        ({"a/b.py": CODE, "bot.py": CODE, "BOT.TOML.txt": "entry = '.\\A\\B.PY'"}, "a/b.py"),
        ({"run": CODE, "bot.toml": 'language = "py"\r\nentry = "run"'.encode("utf-16")}, "run"),
    ],
)
def test_the_entry_point(take, files, entry):
    assert take(zipped(files)).entry == entry


def test_what_a_tool_can_make_again_is_kept_unless_the_upload_would_be_refused_for_it(take):
    own = {"bot.js": b"1", "package.json": b"{}"}
    files = own | {"node_modules/a/index.js": b"1"}
    assert read_folder(take(zipped(files)).folder) == files
    assert read_folder(take(zipped(files), limits=IntakeLimits(files=2)).folder) == own
    assert read_folder(take(tarred(files | {"node_modules/b": LINK})).folder) == own


def test_an_unfinished_bot_is_never_passed_over_for_another(take):
    files = {"bot.py": "print('soon')", "first_try.py": "input()", "old/bot.py": "input()"}
    assert take(zipped(files)).entry == "bot.py"


@pytest.mark.slow
def test_a_download_too_large_to_study_does_not_hide_the_bot(take):
    files = {f"build/_deps/{n}.c": f"/*{' ' * (4 << 20)}*/" for n in range(3)}
    files |= {"src/a.c": "int main(void) { getchar(); }", "src/b.c": "int main(void) {}"}
    assert take(zipped(files)).entry == "src/a.c"


def test_the_digest_ignores_a_lone_files_name_but_nothing_that_changes_play(take):
    def of(files):
        return digest(take(zipped(files)))

    assert digest(take(CODE, "v2.py")) == of({"bot.py": CODE, "bot.toml": 'entry = "bot.py"'})
    two = {"a.py": CODE, "b.py": CODE}
    different = [
        of({"bot.py": CODE}),
        of({"bot.py": CODE + "1"}),
        of({"bot.js": CODE}),
        of({"bot.py": CODE, "weights": "1"}),
        of({"bot.py": CODE, "biases": "1"}),
        of(two | {"bot.toml": 'entry = "a.py"'}),
        of(two | {"bot.toml": 'entry = "b.py"'}),
        of(two | {"bot.toml": 'entry = "b.py"\nleave_out = ["a.py"]'}),
    ]
    assert len(set(different)) == len(different)


def test_packing_keeps_contents_and_execute_bits_and_nothing_else(tmp_path):
    folder = write_folder(tmp_path / "built", BOT | {".bot": b"\x7fELF"})
    (folder / ".bot").chmod(0o700)
    first, second = io.BytesIO(), io.BytesIO()
    pack(folder, first)
    os.utime(folder / "bot.py", (0, 0))
    (folder / "link").symlink_to(write_folder(tmp_path / "outside", {"secret": "x"}) / "secret")
    pack(folder, second)
    assert first.getvalue() == second.getvalue()

    unpack(second, tmp_path / "copy")
    assert read_folder(tmp_path / "copy") == BOT | {".bot": b"\x7fELF"}
    assert (tmp_path / "copy/.bot").stat().st_mode & 0o777 == 0o755
    assert (tmp_path / "copy/bot.py").stat().st_mode & 0o777 == 0o644
