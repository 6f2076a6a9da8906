"""Folders as frames. The format can say nothing of links, devices or owners."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from sandbox.docker.frames import Kind, frame
from sandbox.folders import walk
from sandbox.interface import SandboxError
from sandbox.output import CHUNK

_PAGE = 4096


def size(folder: Path) -> int:
    """The room that a copy takes in a container's memory."""
    return sum(entry.stat(follow_symlinks=False).st_size + _PAGE for entry in walk(folder))


def pack(folder: Path, under: str) -> Iterator[bytes]:
    yield frame(Kind.FOLDER, under.encode())
    for entry in walk(folder):
        path = Path(entry.path)
        name = os.fsencode(f"{under}/{path.relative_to(folder).as_posix()}")
        if entry.is_dir(follow_symlinks=False):
            yield frame(Kind.FOLDER, name)
        elif entry.is_file(follow_symlinks=False):
            yield frame(Kind.EXECUTABLE if entry.stat().st_mode & 0o100 else Kind.FILE, name)
            with path.open("rb") as file:
                while contents := file.read(CHUNK):
                    yield frame(Kind.CONTENTS, contents)


class Unpacker:
    """Writes frames into a folder that starts empty, so that no link can be in their way."""

    def __init__(self, root: Path, room: int | None = None) -> None:
        self._root = root
        self._room = room
        self._file = root

    def take(self, kind: int, payload: bytes) -> None:
        if self._room is not None:
            self._room -= len(payload)
            if self._room < 0:
                raise SandboxError("A container sent more files than it had room for.")
        if kind == Kind.CONTENTS:
            with self._file.open("ab") as file:
                file.write(payload)
            return
        name = PurePosixPath(os.fsdecode(payload))
        if name.is_absolute() or ".." in name.parts:
            raise SandboxError(f"A container sent a file for outside its folder: {name}.")
        if kind == Kind.FOLDER:
            (self._root / name).mkdir()
        else:
            self._file = self._root / name
            self._file.touch(0o755 if kind == Kind.EXECUTABLE else 0o644, exist_ok=False)
