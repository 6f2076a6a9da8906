import zipfile

import pytest

from arena.local.hand_ins import is_course_export, split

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
    "by hand": {"ada/bot.py": "a", "bob/bot.py": "b", "bob/my_helper.py": "h", "marks.csv": ""},
}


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
