"""What the tests of the author's commands share."""

import re

from typer.testing import CliRunner

from snowpit.cli import app

# The portable clock cannot tell a bot that waits for a core from one that sleeps.
PATIENT = ("--clock", "600000+20")

ECHOES = """
import hashlib, json, sys
heard = hashlib.sha256()
for line in sys.stdin:
    heard.update(line.encode())
    message = json.loads(line)
    if message["type"] == "turn":
        move = message["legal"][int(heard.hexdigest(), 16) % len(message["legal"])]
        print(json.dumps({"id": message["id"], "move": move, "note": "heard"}), flush=True)
"""
"""Its every move depends on every byte that its process has been sent."""


def called(*arguments, status=0, typed=None):
    """In this process, which is quicker, for a command that starts no bot."""
    done = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def timeless(table):
    """Without what the bots used, which differs from run to run."""
    return re.sub(r" +[\d.]+ ms +\d+ MiB", "", table)


def refusal(*arguments, status, typed=None):
    """The one line with which it gives up."""
    done = called(*arguments, status=status, typed=typed)
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line
