import pytest

from arena.languages import languages


@pytest.fixture
def only_python_works(tmp_path, monkeypatch):
    tables = (f'[{id}]\nversion = ["absent-{id}"]' for id in languages() if id != "python")
    (tmp_path / "languages.toml").write_text("\n".join(tables))
    monkeypatch.setenv("SNOWPIT_LANGUAGES", str(tmp_path / "languages.toml"))
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/nobody.sock")


def test_it_lists_what_works_and_says_why_the_rest_does_not(snowpit, native, only_python_works):
    report = snowpit("doctor").stdout
    assert "Sandbox native: works\n  Files: Landlock" in report
    assert "house:expert and house:master: compiled" in report
    assert "  Python      3." in report
    assert "  Java        does not work\n    Java needs `absent-java`" in report
    assert "`absent-rust`, which is not installed.\n    Install gcc, and Rust by rustup" in report
    assert "Sandbox docker: does not work\n  The Docker engine does not answer" in report


def test_with_no_sandbox_it_fails_and_tries_the_languages_unconfined(
    snowpit, only_python_works, tmp_path, monkeypatch
):
    no_landlock = "from sandbox.warden import landlock; landlock.version = lambda: 0"
    (tmp_path / "sitecustomize.py").write_text(no_landlock)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = snowpit("doctor", status=1)
    assert "Sandbox native: does not work" in done.stdout
    assert "Sandbox none: confines nothing\n  Python      3." in done.stdout
    assert "a site would take no uploads" in done.stderr


def test_one_sandbox_can_be_asked_for(snowpit, only_python_works):
    done = snowpit("doctor", "--sandbox", "docker", status=1)
    assert "native" not in done.stdout
    assert "no sandbox called 'jail'" in snowpit("doctor", "--sandbox", "jail", status=2).stderr


@pytest.mark.parametrize(
    "command",
    [
        "doctor",
        "image",
        "play avalanche bot.py house:random",
        "check avalanche bot.py --sandbox none",
        "tournament avalanche bot.py house:random",
    ],
)
def test_a_wrong_file_of_languages_is_one_sentence(snowpit, monkeypatch, tmp_path, command):
    monkeypatch.setenv("SNOWPIT_LANGUAGES", "absent.toml")
    (tmp_path / "bot.py").write_text("print()")
    said = snowpit(*command.split(), status=1).stderr
    assert said.splitlines()[-1].startswith("Cannot read the languages in absent.toml")


def test_with_no_compiler_the_masters_are_said_to_be_absent(snowpit, portable, only_python_works):
    report = snowpit("doctor", "--sandbox", "none").stdout
    assert "house:master: absent from Snowman Meltdown. Install g++" in report
    done = snowpit("play", "snowman-meltdown", "house:master", "house:greedy", status=2)
    assert "house:master is written in C++, and was not compiled" in done.stderr
