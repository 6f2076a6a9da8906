"""The list of an upload's files, held to the limits as it grows and before any is unpacked."""

import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from arena.intake.names import is_litter, quoted, respelt, safe_path
from arena.languages import languages
from arena.languages.families import family_of
from arena.languages.project import matches
from arena.source import Rejected

MB = 1 << 20


@dataclass(frozen=True)
class IntakeLimits:
    packed_mb: int = 50
    unpacked_mb: int = 200
    files: int = 5000

    @property
    def entries(self) -> int:
        """The limit on entries of any kind, since even skipping litter and folders takes time."""
        return max(4 * self.files, 20_000)

    def too_many_entries(self) -> Rejected:
        return Rejected(
            f"The upload has over {self.entries:,} entries, and a bot may have {self.files:,} "
            "files. Leave out virtual environments and .git."
        )

    def too_large_unpacked(self, name: object) -> Rejected:
        return Rejected(
            f"Unpacked, the upload passes the limit of {self.unpacked_mb} MB at {quoted(name)}. "
            "Leave out what the bot does not need to play."
        )


@dataclass(frozen=True)
class Member:
    name: str
    kind: Literal["file", "folder", "link", "device or other special file"]
    size: int
    executable: bool
    open: Callable[[], IO[bytes]]


Manifest = dict[PurePosixPath, Member]


def manifest_of(members: Iterable[Member], limits: IntakeLimits) -> Manifest:
    """The bot's own files, by where each will go.

    What a tool can make again, such as node_modules, is kept only if all of it can be.
    """
    disposable = [each for one in languages().values() for each in family_of(one).disposable]
    own, spare, order = _Tally(limits), [], []
    for count, member in enumerate(members, 1):
        if count > limits.entries:
            raise limits.too_many_entries()
        path = safe_path(member.name)
        if member.kind == "folder" or not path.parts or is_litter(path):
            continue
        order.append(path)
        if matches(path, disposable):
            spare.append((path, member))
        else:
            own.add(path, member)
    without_spare = dict(own.found)
    try:
        for path, member in spare:
            own.add(path, member)
        # In the archive's order, since a compressed tar is slow to read in any other.
        return _settled({path: own.found[path] for path in order})
    except Rejected:
        if not without_spare:
            raise
        return _settled(without_spare)


class _Tally:
    def __init__(self, limits: IntakeLimits) -> None:
        self.found: Manifest = {}
        self._limits = limits
        self._folders: set[tuple[str, ...]] = set()
        self._size = 0

    def add(self, path: PurePosixPath, member: Member) -> None:
        if path in self.found:
            raise Rejected(f"The archive holds {quoted(path)} twice. Pack it afresh.")
        self.found[path] = member
        self._size += member.size
        if self._size > self._limits.unpacked_mb * MB:
            raise self._limits.too_large_unpacked(path)
        self._folders.update(path.parts[:depth] for depth in range(1, len(path.parts)))
        if max(len(self.found), len(self._folders)) > self._limits.files:
            what = "files" if len(self.found) > self._limits.files else "folders"
            raise Rejected(
                f"The upload has more than the limit of {self._limits.files:,} {what}. "
                "Leave out what the bot does not need to play."
            )


def _settled(found: Manifest) -> Manifest:
    found = _without_environments(found)
    for path, member in found.items():
        if member.kind != "file":
            raise Rejected(f"{quoted(path)} is a {member.kind}. A bot may hold only plain files.")
    return _respelt(_unwrapped(found))


def write_out(manifest: Manifest, into: Path) -> list[PurePosixPath]:
    for path, member in manifest.items():
        target = into / path
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with member.open() as packed, target.open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except (FileExistsError, NotADirectoryError):
            raise Rejected(f"{quoted(path)} clashes with another name in the upload.") from None
        target.chmod(0o755 if member.executable else 0o644)
    return sorted(manifest)


def _without_environments(found: Manifest) -> Manifest:
    """Drop virtual environments, which may have any name but always hold pyvenv.cfg."""
    homes = {path.parent for path in found if path.name == "pyvenv.cfg"}
    # Someone who ran `python -m venv .` keeps their bot in it.
    homes -= {path.parent for path in found if path.suffix.lower() == ".py"}
    if not homes:
        return found
    return {path: member for path, member in found.items() if homes.isdisjoint(path.parents)}


def _unwrapped(found: Manifest) -> Manifest:
    """Take off any folders that are wrapped round all the files."""
    folders = zip(*(path.parts[:-1] for path in found), strict=False)
    depth = 0
    for names in folders:
        if len(set(names)) > 1:
            break
        depth += 1
    return {PurePosixPath(*path.parts[depth:]): member for path, member in found.items()}


def _respelt(found: Manifest) -> Manifest:
    renamed: Manifest = {}
    for path, member in found.items():
        better = respelt(path)
        renamed[path if better in found or better in renamed else better] = member
    return renamed
