"""Builds that take more than one command.

Cargo and npm run a project's own scripts, so we use neither. A *driver* of ours, in `inside`, reads
the project and calls the compiler. It runs in the build's sandbox, under the build's limits.
"""

import os
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from arena.languages.python import cache
from sandbox import Program, Sandbox, SandboxError, interpreter

_INSIDE = Path(__file__).with_name("inside")


def library(key: object = None, add: Callable[[Path], None] = lambda folder: None) -> Path:
    """A folder with the drivers, and what `add` puts there for `key`. Builds can only read it."""
    scripts = sorted((*_INSIDE.glob("*.py"), *_INSIDE.glob("*.cs")))

    def fill(folder: Path) -> None:
        (folder / _INSIDE.name).mkdir()
        for script in scripts:
            shutil.copyfile(script, folder / _INSIDE.name / script.name)
        add(folder)

    return cache.cached("drivers", (key, [script.read_bytes() for script in scripts]), fill)


def driven(
    driver: str, compiler: Program, entry: PurePosixPath, sandbox: Sandbox, folder: Path
) -> Program:
    """The compiler's command, handed to a driver in the library `folder`."""
    python = "python3" if sandbox.image else str(interpreter.executable())
    # -P keeps the bot's own Python files from being imported.
    start = (python, "-P", "-S", "-B", "-X", "utf8", "-m", f"{_INSIDE.name}.{driver}", str(entry))
    return replace(
        compiler,
        command=(*start, *compiler.command),
        runtime=(*compiler.runtime, *(() if sandbox.image else interpreter.files())),
        environment={**compiler.environment, "PYTHONPATH": str(folder)},
        library=folder,
    )


def behind_shim(tool: Path, *question: str) -> Path:
    """The real tool, in the folder that it names when asked. A version manager's stand-in for it
    reads the user's settings, which no sandbox shows."""
    try:
        answer = subprocess.run(
            [tool, *question],
            cwd=tool.anchor,  # far from any project, which could name a toolchain of its own
            env=os.environ | {"RUSTUP_AUTO_INSTALL": "0", "GOTOOLCHAIN": "local"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SandboxError(f"{tool} does not run: {error}.") from error
    if answer.returncode:
        raise SandboxError(f"{tool} does not run: {answer.stderr.strip()}")
    real = Path(answer.stdout.strip(), "bin", tool.name)
    return real.resolve() if real.is_file() else tool
