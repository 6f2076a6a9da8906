import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from arena.hand_ins import Person, is_course_export, opened, unpack
from arena.source import Rejected

BLACKBOARD = "Lab_1_{}_attempt_2026-03-0{}-14-05-59"
INDEX = """\
submission_11:
  :submitters:
  - :name: ada
    :sid: '0701'
    :email: ada@example.org
  :created_at: !ruby/object:ActiveSupport::TimeWithZone {utc: 2026-03-02}
submission_12:
  :submitters:
  - :name: bob
"""

CLASSES = {
    "canvas": {
        "ada_1001_50001_bot.py": "a",
        "bob_LATE_1002_50002_bot-1.py": "b",
        "bob_LATE_1002_50003_my_helper.py": "h",
    },
    "moodle": {
        "ada_1001_assignsubmission_file_/bot.py": "a",
        "bob_1002_assignsubmission_file/bot.py": "b",
        "bob_1002_assignsubmission_file/my_helper.py": "h",
    },
    "moodle with no folders": {
        "ada_1001_assignsubmission_file_bot.py": "a",
        "bob_1002_assignsubmission_file_bot.py": "b",
        "bob_1002_assignsubmission_file_my_helper.py": "h",
    },
    "blackboard": {
        f"{BLACKBOARD.format('a_1', 2)}.txt": "Name: ada (a_1)\r\nAssignment: Lab_1",
        f"{BLACKBOARD.format('a_1', 2)}_bot.py": "a",
        f"{BLACKBOARD.format('bob', 1)}_old.py": "",
        f"{BLACKBOARD.format('bob', 2)}.txt": "Original filename: my_helper.py\nFilename: 8f3a.py",
        f"{BLACKBOARD.format('bob', 2)}_bot.py": "b",
        "8f3a.py": "h",
    },
    "brightspace": {
        "index.html": "",
        "1-7 - ada - Mar 2, 2026 1201 AM - bot.py": "older",
        "1-7 - ada - Mar 2, 2026 111 PM - bot.py": "a",
        "1-7 - ada - Mar 3, 2026 900 AM - report.pdf": "",
        "2-7 - b123 - bob - 28 February 2026 2359/bot.py": "older",
        "2-7 - b123 - bob - 1 March 2026 0005/bot.py": "b",
        "2-7 - b123 - bob - 1 March 2026 0005/my_helper.py": "h",
    },
    "gradescope": {
        "assignment_5_export/submission_metadata.yml": INDEX,
        "assignment_5_export/submission_11/bot.py": "a",
        "assignment_5_export/submission_12/bot.py": "b",
        "assignment_5_export/submission_12/my_helper.py": "h",
    },
    "by hand": {"ada/bot.py": "a", "bob/bot.py": "b", "bob/my_helper.py": "h", "marks.csv": ""},
}


def split(path, into):
    def unpacked(number, hand_in):
        try:
            return {"upload": unpack(hand_in, into / str(number)), "problem": None}
        except Rejected as reason:
            return {"problem": str(reason)}

    with opened(path) as export:
        return [
            SimpleNamespace(name=each.name, people=each.people, **unpacked(number, each))
            for number, each in enumerate(export.hand_ins)
        ]


def as_folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def as_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def as_a_mac_zips_it(path, files):
    litter = {"__MACOSX/class/._bot.py": "", "class/.DS_Store": ""}
    return as_zip(path, {f"class/{name}": text for name, text in files.items()} | litter)


def contents(upload):
    files = upload.iterdir() if upload.is_dir() else [upload]
    return {file.name: file.read_text() for file in files}


@pytest.mark.parametrize("saved", [as_folder, as_zip, as_a_mac_zips_it])
@pytest.mark.parametrize("site", CLASSES)
def test_every_export_gives_each_student_their_own_files(tmp_path, site, saved):
    export = saved(tmp_path / "export", CLASSES[site])
    assert is_course_export(export) is (site != "by hand")
    assert {each.name: contents(each.upload) for each in split(export, tmp_path / "out")} == {
        "ada": {"bot.py": "a"},
        "bob": {"bot.py": "b", "my_helper.py": "h"},
    }


def test_namesakes_stay_apart(tmp_path):
    files = {f"Zoë Li_{id}_assignsubmission_file_/bot.py": id for id in ("7", "8")}
    hand_ins = split(as_zip(tmp_path / "export", files), tmp_path / "out")
    assert [(each.name, each.upload.read_text()) for each in hand_ins] == [
        ("Zoë Li (7)", "7"),
        ("Zoë Li (8)", "8"),
    ]


@pytest.mark.parametrize("archive", ["work.zip", "work.tar.gz", "work.tar.bz2", "work.tar.xz"])
def test_an_archive_with_a_report_beside_it_is_the_bot(tmp_path, archive):
    files = {f"ada_10_20_{archive}": "", "ada_10_21_report.pdf": ""}
    (ada,) = split(as_folder(tmp_path / "export", files), tmp_path / "out")
    assert ada.upload.name == archive


def test_a_path_that_leads_outside_is_that_students_problem_alone(tmp_path):
    files = {"ada/../../../escaped.py": "a", "bob/bot.py": "b"}
    ada, bob = split(as_zip(tmp_path / "export", files), tmp_path / "out")
    assert "leads outside" in ada.problem
    assert bob.problem is None
    assert not [*tmp_path.rglob("escaped.py")]


@pytest.mark.parametrize(
    ("export", "files"),
    [
        ("blackboard", ["bot.py, helper.py", "work.zip", "bot.py"]),
        ("brightspace", ["bot.py", "bot.py", "bot.py, helper.py"]),
        ("canvas-anonymous", ["bot.py", "bot.py, helper.py", "bot.py"]),
        (
            "canvas-many-attempts",
            ["bot.py, helper.py", "bot.py, layer-1.txt, layer-2.txt", "bot.py"],
        ),
    ],
)
def test_each_sample_export_is_three_students(export, files):
    with opened(Path(__file__).with_name(f"{export}.zip")) as found:
        assert [each.file_names() for each in found.hand_ins] == files


@pytest.mark.parametrize(
    ("files", "meant"),
    [
        ({"bot.py": "load(f'weights-{n}.npy')", "weights-64.npy": ""}, "bot.py weights-64.npy"),
        ({"bot-1.py": "load('w-1.npy')", "w-1.npy": ""}, "bot.py w-1.npy"),
        ({"bot.py": "load('w.npy')", "w-3.npy": ""}, "bot.py w.npy"),
        ({"bot-2.py": "load(f'w-{n}.npy')", "w-64-2.npy": ""}, "bot.py w-64.npy"),
        ({"bot-1.js": "require('./step-1')", "step-1.js": ""}, "bot.js step-1.js"),
        ({"bot-1.py": "", "bot-2.py": ""}, "bot-1.py bot-2.py"),
        ({"main-1.rs": "", "Cargo-4.toml": ""}, "Cargo.toml main.rs"),
    ],
)
def test_canvass_suffix_goes_and_a_students_own_stays(tmp_path, files, meant):
    files = {f"ada_1_900{n}_{name}": text for n, (name, text) in enumerate(files.items())}
    (ada,) = split(as_zip(tmp_path / "export", files), tmp_path / "out")
    assert sorted(contents(ada.upload)) == meant.split()


def test_what_the_export_says_of_a_student_is_kept(tmp_path):
    ada = {
        site: split(as_zip(tmp_path / site, CLASSES[site]), tmp_path / f"out {site}")[0].people
        for site in ("canvas", "blackboard", "gradescope")
    }
    assert ada == {
        "canvas": (Person("ada", canvas_id="1001"),),
        "blackboard": (Person("ada", login="a_1"),),
        "gradescope": (Person("ada", student_id="0701", email="ada@example.org"),),
    }


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        (["ada_101_text.html"], "No file was handed in"),
        ([f"1-7 - Ada - {day} mars 2026 1200 - bot.py" for day in (2, 11)], "cannot be read"),
    ],
)
def test_a_hand_in_that_cannot_be_told_is_that_students_problem(tmp_path, files, problem):
    (ada,) = split(as_zip(tmp_path / "export", dict.fromkeys(files, "")), tmp_path / "out")
    assert problem in ada.problem
