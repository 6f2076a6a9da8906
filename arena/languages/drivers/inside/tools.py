"""What every driver does: run a tool, find a manifest, and fail with words for the author."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path


class Failed(Exception):
    """The build is over. The message is for the bot's author."""


def run(
    command: Sequence[str | Path], variables: Mapping[str, str] = {}, folder: Path = Path()
) -> str:
    """What the tool printed, or Failed with that."""
    done = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    output = done.stdout.decode(errors="replace").strip()
    if done.returncode < 0:
        raise Failed(f"The compiler crashed, with signal {-done.returncode}.\n{output}")
    if done.returncode:
        raise Failed(output)
    return output


def above(file: Path, name: str) -> list[Path]:
    """The files of that name beside `file` and above it in the upload, the nearest first."""
    return [folder / name for folder in file.parents if (folder / name).is_file()]


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace")


def scratch() -> Path:
    return Path(os.environ["TMPDIR"])


def main(build: Callable[[Path, list[str]], None]) -> None:
    entry, *command = sys.argv[1:]
    try:
        build(Path(entry), command)
    except Failed as failure:
        sys.exit(str(failure))
