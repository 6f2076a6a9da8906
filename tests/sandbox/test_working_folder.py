"""A bot may write in its working folder, and nothing comes of it for anybody else."""

import fcntl
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from sandbox import Cause, Ending, Limits, Program, open_sandbox
from sandbox.unconfined import Unconfined
from tests.sandbox.programs import line, python, run

MB = 1 << 20
CHANGES = """
    import os, pathlib, shutil, tempfile
    here = pathlib.Path(__file__).resolve().parent
    print(*sorted(os.listdir()), open("bot.log").read(), open("logs/old.log").read())
    open("bot.log", "a").write(" and new")
    open("logs/old.log", "w").write("overwritten")
    (here / "logs/new.log").write_text("beside the bot")
    pathlib.Path("touched").touch()
    os.makedirs("saved/tables")
    shutil.copy2("bot.log", "saved/tables")
    shutil.copytree("logs", "saved/logs")
    os.rename("logs", "saved/earlier")
    with tempfile.NamedTemporaryFile("w", delete=False) as draft:
        draft.write("from TMPDIR")
    shutil.move(draft.name, "saved/moved")
    os.remove("program.py")
    for path in sorted(filter(os.path.isfile, here.rglob("*"))):
        print(path.relative_to(here), repr(path.read_text()))
"""
CHANGED = """\
bot.log logs program.py stale older
bot.log 'stale and new'
saved/earlier/new.log 'beside the bot'
saved/earlier/old.log 'overwritten'
saved/logs/new.log 'beside the bot'
saved/logs/old.log 'overwritten'
saved/moved 'from TMPDIR'
saved/tables/bot.log 'stale and new'
touched ''
"""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_each_process_starts_afresh_and_the_built_bot_never_changes(any_box, tmp_path):
    program = python(any_box, tmp_path, CHANGES, in_a_copy=True)
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/old.log").write_text("older")
    (tmp_path / "bot.log").write_text("stale")
    before = contents(tmp_path)
    assert [run(any_box, program).output for _ in range(2)] == [CHANGED] * 2
    assert contents(tmp_path) == before


def test_an_authors_own_command_works_in_place_with_no_sandbox(tmp_path):
    run(Unconfined(), python(Unconfined(), tmp_path, "open('kept', 'w')"))
    assert (tmp_path / "kept").exists()


@pytest.mark.parametrize("name", ["none", "native"])
def test_the_copy_goes_when_the_process_does(native, name, tmp_path):
    box = native if name == "native" else Unconfined()
    code = "import os; os.mkdir('dark', 0); print(os.getcwd())"
    copy = Path(run(box, python(box, tmp_path, code, in_a_copy=True)).output.strip())
    assert copy.name.startswith("snowpit-scratch-")
    assert not copy.exists()


def test_two_processes_of_one_bot_share_no_file_and_no_lock(box, tmp_path):
    code = """
        import fcntl, os, sys
        print(os.getcwd())
        other = input()
        for path in ("program.py", os.__file__):
            fcntl.flock(os.open(path, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.lockf(os.open("program.py", os.O_RDWR), fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            print(open(other + "/note").read())
        except OSError:
            open("note", "x").write("a secret")
            print("alone")
        input()
    """
    program = python(box, tmp_path, code)
    first, second = box.start(program, Limits()), box.start(program, Limits())
    try:
        folders = line(first), line(second)
        for process, other in zip((first, second), reversed(folders), strict=True):
            process.send(f"{other}\n".encode())
            assert line(process) == "alone"
    finally:
        first.stop()
        second.stop()


def test_a_lock_on_a_shared_file_is_never_taken(native, tmp_path):
    (shared := tmp_path / "library").touch()
    code = """
        import fcntl, struct, sys
        file = open(sys.argv[1])
        fcntl.flock(file, fcntl.LOCK_SH)
        fcntl.lockf(file, fcntl.LOCK_SH)
        fcntl.fcntl(file, fcntl.F_OFD_SETLK, struct.pack("hhqqi", fcntl.F_RDLCK, 0, 0, 0, 0))
        print("locked")
        input()
    """
    program = python(native, tmp_path / "bot", code, shared, runtime=(shared,))
    process = native.start(program, Limits())
    try:
        assert line(process) == "locked"
        with shared.open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    finally:
        process.stop()


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_sqlite_writes(box, tmp_path, journal):
    code = f"""
        import sqlite3
        writer, reader = sqlite3.connect("book.db"), sqlite3.connect("book.db")
        print(*writer.execute("pragma journal_mode = {journal}").fetchone())
        writer.executescript("create table book (move); insert into book values ('pass')")
        print(*reader.execute("select * from book").fetchone())
        reader.close()
        writer.close()
    """
    result = run(box, python(box, tmp_path, code))
    assert (result.output, result.ending) == (f"{journal}\npass\n", Ending(Cause.EXITED))


@pytest.fixture
def heavy(tmp_path):
    """More files, and a larger one, than a scratch limit of 8 MiB would hold."""
    (tmp_path / "tables").mkdir()
    for number in range(2000):
        (tmp_path / f"tables/{number}").write_text("x")
    (tmp_path / "weights").write_bytes(bytes(12 * MB))
    return tmp_path


def test_the_files_that_a_bot_came_with_are_real_and_cost_it_nothing(box, heavy):
    code = """
        import os
        open("weights", "ab").write(bytes(7 << 20))
        print(sum(entry.is_file(follow_symlinks=False) for entry in os.scandir("tables")))
        print(os.path.getsize("weights") >> 20)
    """
    result = run(box, python(box, heavy, code), scratch_mb=8)
    assert (result.output, result.ending) == ("2000\n19\n", Ending(Cause.EXITED))


def test_a_bot_of_many_files_is_weighed_too(native, heavy):
    code = "import time; open('tables/7', 'r+').truncate(9 << 20); time.sleep(90)"
    assert run(native, python(native, heavy, code), scratch_mb=8).ending == Ending(Cause.SCRATCH)


@pytest.mark.parametrize(
    "code",
    [
        "open('table', 'ab').write(bytes(9 << 20))",
        "open('table', 'r+').truncate(1 + (9 << 20))",
        "for at in ('.', os.environ['TMPDIR']): open(at + '/half', 'wb').write(bytes(5 << 20))",
    ],
    ids=["appended", "sparse", "shared with TMPDIR"],
)
def test_what_a_bot_adds_is_held_to_its_scratch_limit(box, tmp_path, code):
    (tmp_path / "table").write_bytes(bytes(MB))
    program = python(box, tmp_path, f"import os, time\n{code}\ntime.sleep(90)")
    assert run(box, program, scratch_mb=8).ending == Ending(Cause.SCRATCH)


def test_the_warden_makes_only_a_bots_own_file_readable(native, tmp_path):
    (outside := tmp_path / "outside").touch(0o200)
    code = """
        import os, sys
        os.fchmod(os.open("own", os.O_WRONLY | os.O_CREAT, 0o200), 0o4777)
        os.fchmod(os.open(sys.argv[1], os.O_PATH), 0o644)
        print(oct(os.stat("own").st_mode))
    """
    assert run(native, python(native, tmp_path / "bot", code, outside)).output == "0o100644\n"
    assert outside.stat().st_mode == 0o100200


def test_a_link_in_a_built_bot_is_not_followed(any_box, tmp_path):
    (secret := tmp_path / "secret").write_text("precious")
    program = python(any_box, tmp_path / "bot", "import os; print(*os.listdir())", in_a_copy=True)
    (program.folder / "file").symlink_to(secret)
    (program.folder / "folder").symlink_to(tmp_path)
    assert run(any_box, program).output == "program.py\n"


def test_a_data_folder_inside_a_bot_is_not_copied(native, tmp_path):
    (tmp_path / "data/files").mkdir(parents=True)
    (tmp_path / "data/files/secret").touch()
    (tmp_path / "database").touch()
    box = open_sandbox("native", [tmp_path / "data"])
    program = python(box, tmp_path, "import os; print(*sorted(os.listdir()))")
    assert run(box, program).output == "database program.py\n"


def test_a_bot_cannot_run_a_file_that_it_wrote(native, tmp_path):
    code = """
        import os, sys
        with open(os.open("python", os.O_WRONLY | os.O_CREAT, 0o755), "wb") as file:
            file.write(open(sys.executable, "rb").read())
        os.execv("python", ["python", "-V"])
    """
    assert "PermissionError" in run(native, python(native, tmp_path, code)).output


def test_a_compiled_bot_runs_where_the_temporary_folder_is_noexec(native, tmp_path, monkeypatch):
    (mounted := tmp_path / "tmp").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "noexec", "scratch", mounted]
    if os.geteuid() != 0 or subprocess.run(mount).returncode:
        pytest.skip("this user cannot mount a folder")
    (built := tmp_path / "bot").mkdir()
    (built / "bot").write_bytes(executable := Path("/usr/bin/truncate").read_bytes())
    (built / "bot").chmod(0o755)
    monkeypatch.setattr(tempfile, "tempdir", str(mounted))
    try:
        program = Program(("./bot", "--size=1", "bot.log"), built)
        assert run(native, program).ending == Ending(Cause.EXITED)
    finally:
        subprocess.run(["umount", "--lazy", mounted], check=True)
    assert contents(built) == {built / "bot": executable}
