"""A bot that dies of one of the sandbox's rules is told which, and no other bot is."""

import textwrap

import pytest

from arena.languages import build, program
from arena.referee.faults import account_of
from arena.referee.player import Allowance
from arena.referee.program import ProgramPlayer
from sandbox import Limits, open_sandbox
from tests import services
from tests.arena.languages.bots import write
from tests.seats import play, python_player

pytestmark = pytest.mark.slow

PROCESSES = "A bot cannot start processes"
NETWORK = "A bot has no network"
WRITING = "tried to write to {outside}/bot.log."
READING = "asked for {outside}/book."
FILES = {
    "javascript": "bot.js",
    "c": "bot.c",
    "java": "Bot.java",
    "rust": "bot.rs",
    "go": "bot.go",
    "csharp": "Bot.cs",
}
C = """
    #include <netinet/in.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    int main(void) { char text[9]; %s }
"""
JAVA = "public class Bot { public static void main(String[] a) throws Exception { %s } }"
ANSWERS_ONCE = """
import json, sys
turn = next(m for m in map(json.loads, sys.stdin) if m["type"] == "turn")
print(json.dumps({"id": turn["id"], "move": turn["legal"][0]}), flush=True)
next(m for m in map(json.loads, sys.stdin) if m["type"] == "turn")
"""

# No bot here names an address: each is refused as it asks for a socket.
CASES = {
    "a pool of processes": ("python", "import multiprocessing; multiprocessing.Pool(2)", PROCESSES),
    "a subprocess": ("python", "import subprocess; subprocess.run(['true'])", PROCESSES),
    "a socket": ("python", "import socket; socket.socket()", NETWORK),
    "a log elsewhere": ("python", "open('{outside}/bot.log', 'w')", WRITING),
    "a file elsewhere": ("python", "open('{outside}/book')", READING),
    "a folder elsewhere": ("python", "import os; os.mkdir('{outside}/book')", READING),
    "a refusal in mid-game": ("python", f"{ANSWERS_ONCE}import os; os.fork()", PROCESSES),
    "a hang on a thread that died": (
        "python",
        """
        import socket, threading
        threading.Thread(target=socket.socket).start()
        threading.Event().wait(60)
        """,
        NETWORK,
    ),
    "a hang in trying again": (
        "python",
        """
        import contextlib, socket, time
        for _ in range(6000):
            with contextlib.suppress(OSError):
                socket.socket()
            time.sleep(0.01)
        """,
        NETWORK,
    ),
    "node's child": ("javascript", "require('child_process').execFileSync('true')", PROCESSES),
    "node's file": ("javascript", "require('fs').readFileSync('{outside}/book')", READING),
    "a silent log": ("c", C % 'fputs("hi", fopen("{outside}/bot.log", "w"));', WRITING),
    "a silent book": ("c", C % 'fgets(text, 9, fopen("{outside}/book", "r"));', READING),
    "a silent socket": ("c", C % "return socket(AF_INET, SOCK_STREAM, 0) < 0;", NETWORK),
    "a silent hang": ("c", C % "if (fork() < 0) sleep(60);", PROCESSES),
    "java's child": ("java", JAVA % 'new ProcessBuilder("true").start();', PROCESSES),
    "java's socket": ("java", JAVA % "java.nio.channels.SocketChannel.open();", NETWORK),
    "rust's child": (
        "rust",
        'fn main() { std::process::Command::new("/bin/true").status().unwrap(); }',
        PROCESSES,
    ),
    "rust's panic": ("rust", "fn main() { panic!() }", None),
    "go's panic": ("go", 'package main; import "log"; func main() { log.Panic() }', None),
    "csharp's child": ("csharp", 'System.Diagnostics.Process.Start("/bin/true");', PROCESSES),
    "csharp's plain error": ("csharp", 'File.ReadAllText("absent");', None),
    "a plain error": ("python", "import numpy, uuid, getpass; 1 / 0", None),
    "a file missing from the upload": ("python", "open(__file__ + '.book')", None),
    "a refusal that it lived with": (
        "python",
        f"import os; os.system('true'){ANSWERS_ONCE}1 / 0",
        None,
    ),
    "node's plain error": ("javascript", "require('./missing')", None),
    "node's silent exit": ("javascript", "process.exit(1)", None),
    "java's look at the network": (
        "java",
        JAVA % 'java.nio.file.Files.readString(java.nio.file.Path.of("Bot.java")); System.exit(1);',
        None,
    ),
}


# A container has other files and gives other errors, but the same warden.
IN_A_CONTAINER = (
    *("a pool of processes", "a socket", "a log elsewhere", "a silent book"),
    *("a file missing from the upload", "node's plain error"),
)


@pytest.mark.parametrize(
    ("box", "case"),
    [*(("native", case) for case in CASES), *(("docker", case) for case in IN_A_CONTAINER)],
    indirect=["box"],
)
def test_the_rule_is_named_if_it_is_the_cause(box, tmp_path, case):
    language, code, rule = CASES[case]
    if not box.image:
        services.tools_for(language)
    (outside := tmp_path / "outside").mkdir()
    code = textwrap.dedent(code).replace("{outside}", str(outside))
    source = write(tmp_path / "bot", language, {FILES.get(language, "bot.py"): code})
    build(source, box)
    allowance = (
        Allowance(startup_ms=1000, game_ms=300, idle_ms=0) if "hang" in case else Allowance()
    )

    (played,) = play(ProgramPlayer(box, program(source, box, Limits()), allowance))

    record = played.records[0]
    assert record.fault.kind == ("timeout" if "hang" in case else "crash")
    if rule:
        assert rule.format(outside=outside) in record.fault.explanation, account_of(record)
    else:
        assert "A bot " not in record.fault.explanation, account_of(record)
    assert "snowpit-scratch" not in account_of(record)


def test_with_no_sandbox_no_rule_is_named(tmp_path):
    bot = python_player(open_sandbox("none"), tmp_path / "bot", f"open('{tmp_path}/book')")
    (played,) = play(bot)
    assert played.records[0].fault.explanation == "The bot exited with status 1 before it answered."
