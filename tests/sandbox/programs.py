"""Small programs for the sandbox's tests, and ways to hear them out."""

import textwrap
import time

from sandbox import Limits, Program, interpreter
from sandbox.output import run_to_end

PATIENCE = 30


def python(box, folder, code, *arguments, **fields):
    folder.mkdir(exist_ok=True)
    (folder / "program.py").write_text(textwrap.dedent(code))
    tool = "python3" if box.image else str(interpreter.executable())
    command = (tool, "-S", "-B", "-u", "program.py", *map(str, arguments))
    fields["runtime"] = (*interpreter.files(), *fields.get("runtime", ()))
    return Program(command, folder, **fields)


def run(box, program, **limits):
    return run_to_end(box.start(program, Limits(**limits)), PATIENCE)


def line(process):
    heard = b""
    deadline = time.monotonic() + PATIENCE
    while not heard.endswith(b"\n"):
        streams = process.receive(1)
        assert streams is not None, f"it ended with {process.stop()}"
        assert not streams[1], streams[1]
        assert time.monotonic() < deadline
        heard += streams[0]
    return heard.decode().strip()


def eventually(is_true):
    deadline = time.monotonic() + PATIENCE
    while not is_true():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
