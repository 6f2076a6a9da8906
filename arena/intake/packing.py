"""A bot's folder in storage, and the hash that says when two bots are the same."""

import hashlib
import json
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from arena.intake.bot_toml import stored_values
from arena.intake.names import SETTINGS, is_litter
from arena.languages.project import Project
from arena.source import Source
from sandbox.folders import walk

_UNIX = 3


def pack(folder: Path, out: BinaryIO) -> None:
    """Write a zip that depends only on the files' names, contents and execute bits."""
    with zipfile.ZipFile(out, "w") as archive:
        for name, path in _files(folder).items():
            info = zipfile.ZipInfo(name)
            mode = 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644
            info.create_system, info.external_attr = _UNIX, (stat.S_IFREG | mode) << 16
            info.compress_type = zipfile.ZIP_DEFLATED
            with path.open("rb") as plain, archive.open(info, "w") as packed:
                shutil.copyfileobj(plain, packed)


def unpack(packed: BinaryIO, folder: Path) -> None:
    """The reverse of `pack`. An upload goes through `take_in` instead."""
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(packed) as archive:
        for info in archive.infolist():
            executable = info.external_attr >> 16 & stat.S_IXUSR
            Path(archive.extract(info, folder)).chmod(0o755 if executable else 0o644)


def is_as_packed(packed: BinaryIO, folder: Path) -> bool:
    with zipfile.ZipFile(packed) as archive:
        files = _files(folder) if folder.is_dir() else {}
        return all(
            info.filename in files and zlib.crc32(files[info.filename].read_bytes()) == info.CRC
            for info in archive.infolist()
        )


def digest(source: Source) -> str:
    """SHA-256, in hex, of all that decides how a bot plays. Building it changes nothing."""
    hashes = {
        name: _hash(path)
        for name, path in _files(source.folder).items()
        if name != SETTINGS and not is_litter(PurePosixPath(name))
    }
    entry = source.entry
    if list(hashes) == [entry]:  # a lone file's name means nothing, but .mjs is not .js
        entry = PurePosixPath(entry).suffix
        hashes = {entry: hashes[source.entry]}
    layout = Project(source.folder).layout
    facts = [source.language, entry, hashes, *([layout] if any(layout) else [])]
    if values := stored_values(source.folder):
        facts.append(dict(sorted(values.items())))
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def _files(folder: Path) -> dict[str, Path]:
    """The folder's files, sorted by name. A build has run in it, so no link is followed."""
    paths = (Path(entry.path) for entry in walk(folder) if entry.is_file(follow_symlinks=False))
    return dict(sorted((path.relative_to(folder).as_posix(), path) for path in paths))


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
