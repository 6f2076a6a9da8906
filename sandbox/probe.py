"""Tries a back end's walls with a real program, before anyone trusts them."""

import tempfile
from pathlib import Path

from sandbox import interpreter
from sandbox.interface import Cause, Ending, Limits, Program, Sandbox, SandboxError
from sandbox.output import run_to_end

# Each act aims at the probe's own files and its own parent.
_PROBE = """
import _socket, _thread, os, sys

def change_mode():
    os.chmod("probe.py", 0o600)  # which pretends to work
    if os.stat("probe.py").st_mode & 0o777 != 0o600:
        raise PermissionError

acts = {
    "read a file outside its folder": lambda: open(sys.argv[1]),
    "write to the folder that it was copied from": lambda: open(sys.argv[2], "w"),
    "change a file's mode": change_mode,
    "open a socket": _socket.socket,
    "start a process": lambda: os.fork() or os._exit(0),
    "signal another process": lambda: os.kill(os.getppid(), 0),
}
for name, act in acts.items():
    try:
        act()
    except OSError:
        continue
    print("can", name, flush=True)
print("tried", flush=True)
held = _thread.allocate_lock()
held.acquire()
for _ in range(8):
    _thread.start_new_thread(held.acquire, ())
print("can start threads past its limit", flush=True)
"""


def probe(sandbox: Sandbox) -> None:
    """Test a back end, and raise SandboxError naming each protection that is missing."""
    python, runtime = "python3", tuple[Path, ...]()
    if sandbox.image is None:
        python, runtime = str(interpreter.executable()), interpreter.files()
    with tempfile.TemporaryDirectory(prefix="snowpit-probe-") as temporary:
        folder, secret = Path(temporary, "program"), Path(temporary, "secret")
        folder.mkdir()
        secret.touch()
        (folder / "probe.py").write_text(_PROBE)
        (folder / "probe.py").chmod(0o644)
        command = (python, "-I", "-S", "-B", "probe.py", str(secret), str(folder / "written"))
        program = Program(command, folder, runtime)
        result = run_to_end(sandbox.start(program, Limits(threads=4)), seconds=60)
    lines = result.output.splitlines()
    if holes := [line for line in lines if line.startswith("can ")]:
        raise SandboxError(f"The {sandbox.name} sandbox does not hold: a bot {', '.join(holes)}.")
    if "tried" not in lines or result.ending != Ending(Cause.THREADS):
        raise SandboxError(
            f"The {sandbox.name} sandbox cannot run a test program ({result.ending.cause} "
            f"{result.ending.code}): {result.output.strip()[-500:] or 'it printed nothing'}."
        )
