import pytest

from arena import intake
from arena.intake.writing_values import settings_file, write_values
from arena.parameters import values_of
from arena.source import Rejected
from tests.uploads import write_folder

TOML = """\
# Größe zählt
[parameters]
care = {value = 0.3, min = 0, max = 1}  # how much
fixed = 2
own = "left alone"

[parameters.depth]
value = 5
min = 1
max = 9
"""
SAVED = {
    "plain": ("bot.toml", TOML.encode()),
    "notepad": ("Bot.toml.txt", TOML.replace("\n", "\r\n").encode("utf-8-sig")),
    "powershell": ("bot.toml", TOML.replace("\n", "\r\n").encode("utf-16")),
    "code page": ("bot.toml", TOML.encode("cp1252")),
    "old mac": ("bot.toml", TOML.replace("\n", "\r").rstrip().encode()),
}


def taken_in(tmp_path, toml, name="bot.toml"):
    home = tmp_path / str(len(list(tmp_path.iterdir())))
    folder = write_folder(home / "bot", {"bot.py": "input()", name: toml})
    return intake.take_in(folder, home / "taken")


@pytest.mark.parametrize(("name", "saved"), SAVED.values(), ids=SAVED)
def test_any_editors_file_gives_the_same_values_and_takes_new_ones(tmp_path, name, saved):
    found = intake.read_parameters(taken_in(tmp_path, saved, name).folder)
    assert repr(values_of(found)) == "{'care': 0.3, 'fixed': 2, 'depth': 5}"
    assert [each.has_range for each in found.values()] == [True, False, True]
    write_values(file := settings_file(tmp_path / "0" / "bot"), {"care": 1, "depth": 7.0})
    expected = TOML.replace("0.3", "1.0").replace("= 5", "= 7")
    assert file.read_text("utf-8").rstrip() == expected.rstrip()
    assert (b"\r\n" in file.read_bytes()) == (b"\r\n" in saved.replace(b"\0", b""))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("care = {value = 0.3, min = 1.0, max = 0.0}", "`care` is upside down: its min, 1.0, is"),
        ("care = {value = 3, min = 0, max = 1}", "`care` is 3, outside its range of 0 to 1"),
        ("care = {value = 0.3, min = 0, mx = 1}", "`care` has no `max`"),
        ("care = {Value = 0.3, Min = 0, Max = 1}", "`care` has no `value`"),
        ('care = {value = "0.3", min = 0, max = 1}', "'0.3', which is not a number"),
        ("care = {value = true, min = 0, max = 1}", "True, which is not a number"),
        ("care = {value = nan, min = 0, max = 1}", "must lie between"),
        ("care = {value = 0, min = 0, max = inf}", "must lie between"),
        ("care = {value = 0,3, min = 0, max = 1}", "line 2.*give each parameter one line"),
        ('"a=b" = 1', "the name 'a=b' must be"),
        ('entry = "bot.py"', "move `entry` above the heading"),
        ("\n".join(f"p{number} = 1" for number in range(201)), "201 parameters, and may have 200"),
    ],
    ids=lambda text: text[:40],
)
def test_a_wrong_parameter_is_refused_with_its_cause_but_a_stored_bot_plays(tmp_path, line, words):
    with pytest.raises(Rejected, match=words):
        taken_in(tmp_path, f"[parameters]\n{line}")
    assert intake.stored_values(tmp_path / "0" / "bot") == {}


def test_other_values_make_another_program_but_another_range_does_not(tmp_path):
    first, wider, other = (
        intake.digest(taken_in(tmp_path, TOML.replace(*change)))
        for change in (("", ""), ("max = 9", "max = 20"), ("0.3", "0.4"))
    )
    assert first == wider != other


def test_values_are_not_written_over_a_parameter_that_has_changed_meanwhile(tmp_path):
    (file := tmp_path / "bot.toml").write_text(TOML, "utf-8")
    with pytest.raises(Rejected, match="left as it was: `depth` is 12, outside its range"):
        write_values(file, {"care": 0.5, "depth": 12})
    assert file.read_text("utf-8") == TOML
