from pathlib import Path

import pytest

from tests.seats import EXAMPLE
from tests.uploads import zipped

CHECK = ("check", "melding-snow")


def test_a_bot_with_helpers_and_data_saved_on_windows_is_accepted(snowpit, sandbox_name):
    code = "from helpers import cards\n" + EXAMPLE.read_text()
    files = {
        "My Bot\\BOT.PY": code.replace("\n", "\r\n").encode("utf-16"),
        "My Bot\\helpers\\__init__.py": "",
        "My Bot\\helpers\\cards.py": "assert open('données/weights.txt').read() == '42'",
        "My Bot\\données\\weights.txt": "42",
    }
    Path("bot.zip").write_bytes(zipped(files))
    done = snowpit(*CHECK, "bot.zip", "--sandbox", sandbox_name, "--players", 2)
    assert done.stdout.startswith("Accepted: bot.zip played 4 trial games with no fault.")
    assert 'It was taken as Python, with the entry point "BOT.py".' in done.stdout
    assert done.stderr == ""


def test_by_default_the_bot_is_confined(snowpit, native):
    Path("secret").write_text("x")
    Path("bot.py").write_text(f"open({str(Path('secret').resolve())!r})\n{EXAMPLE.read_text()}")
    assert "PermissionError" in snowpit(*CHECK, "bot.py", status=1).stdout
    assert "Accepted" in snowpit(*CHECK, "bot.py", "--sandbox", "none").stdout


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("%PDF-1.7", "is a PDF document"),
        ("\nimport django", "clever.py, line 2: No module named 'django'"),
        ("def late():\n    import django\nlate()", "No module named 'django'"),
        ("\n\nprint(", "clever.py, line 3: SyntaxError"),
        ("input()\n1 / 0", 'File "clever.py", line 2'),
    ],
)
def test_with_no_sandbox_it_says_so_and_still_rejects_what_a_site_would(snowpit, code, words):
    Path("clever.py").write_text(code)
    done = snowpit(*CHECK, "clever.py", "--sandbox", "none", status=1)
    assert done.stdout.startswith("Rejected: ")
    assert words in done.stdout
    assert ('as Python, with the entry point "clever.py"' in done.stdout) == ("PDF" not in words)
    assert "No sandbox is in use" in done.stderr
