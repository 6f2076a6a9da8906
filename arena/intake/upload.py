"""Unpacks an upload, cleans its source files and finds its entry point."""

import errno
import shutil
from pathlib import Path, PurePosixPath
from typing import IO

from arena.intake import archives, single_file, source_code
from arena.intake.entry_point import find_source
from arena.intake.formats import WHAT_TO_UPLOAD, Format, format_of
from arena.intake.manifest import MB, IntakeLimits, Manifest, Member, manifest_of, write_out
from arena.intake.names import language_by_suffix, quoted
from arena.source import Rejected, Source

_USUAL_LIMITS = IntakeLimits()


def take_in(
    upload: Path, into: Path, *, filename: str | None = None, limits: IntakeLimits = _USUAL_LIMITS
) -> Source:
    """Copy a file, folder or archive to the new or empty folder `into`, cleaning it on the way.

    `filename` is what its author calls it. Raises Rejected, and then leaves `into` empty.
    """
    into.mkdir(parents=True, exist_ok=True)
    if any(into.iterdir()):
        raise FileExistsError(errno.ENOTEMPTY, "The folder is not empty", str(into))
    try:
        if upload.is_dir():
            files = gather(upload, into, limits)
        else:
            files = unpack_upload(upload, filename or upload.name, into, limits)
        if not files:
            raise Rejected(f"{quoted(filename or upload.name)} is empty. {WHAT_TO_UPLOAD}")
        return _cleaned_source(into, files)
    except BaseException:
        _empty(into)
        raise


def gather(folder: Path, into: Path, limits: IntakeLimits) -> list[PurePosixPath]:
    """Copy a folder without its litter. It need not be a bot in any language known here."""
    return write_out(manifest_of(archives.in_folder(folder), limits), into)


def _cleaned_source(folder: Path, files: list[PurePosixPath]) -> Source:
    """Beside a bot in another language, `games.go` may be data, which is never touched."""
    languages = {path: each for path in files if (each := language_by_suffix(path))}
    mixed = not all(each.newer for each in languages.values())
    doubtful = {path for path, each in languages.items() if each.newer and mixed}
    for path in filter(source_code.is_code, set(files) - doubtful):
        source_code.clean_up(folder / path)
    source = find_source(folder, files)
    for path in doubtful:
        if languages[path].id == source.language:
            source_code.clean_up(folder / path)
    return source


def unpack_upload(upload: Path, name: str, into: Path, limits: IntakeLimits) -> list[PurePosixPath]:
    """A source file, or an archive's files, as they are."""
    size = upload.stat().st_size
    if size > limits.packed_mb * MB:
        raise Rejected(
            f"{quoted(name)} is larger than the limit of {limits.packed_mb} MB. "
            "Leave out what the bot does not need to play."
        )
    format = format_of(upload, quoted(name))
    if format == "text":
        entry = single_file.name_for(name, source_code.read_code(upload))
        member = Member(entry, "file", size, False, lambda: upload.open("rb"))
        return write_out(manifest_of([member], limits), into)
    with upload.open("rb") as file:
        try:
            return write_out(_list(file, format, limits), into)
        except archives.DAMAGE as error:
            raise Rejected(
                f"{quoted(name)} is a {format} archive that is cut short or damaged. "
                "Pack it again, and upload all of it."
            ) from error


def _list(file: IO[bytes], format: Format, limits: IntakeLimits) -> Manifest:
    if format == "zip":
        return manifest_of(archives.in_zip(file, limits), limits)
    return manifest_of(archives.in_tar(file, format, limits), limits)


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
