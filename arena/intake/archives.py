"""Lists what a folder, a zip or a tar holds, without unpacking it."""

import gzip
import io
import os
import stat
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from arena.intake.decompression import Corrupt, decompressed
from arena.intake.formats import WHAT_TO_UPLOAD, Format
from arena.intake.manifest import MB, IntakeLimits, Member
from arena.intake.names import is_litter, quoted
from arena.source import Rejected
from arena.text import decode_name

DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, Corrupt, EOFError),
    *(NotImplementedError, ValueError, IndexError, OverflowError, RecursionError),
)
"""What reading a damaged archive can raise."""

_ENCRYPTED, _UTF8_NAME = 0x41, 0x800
_LONGEST_TAR_HEADER = 16 << 10
_TAR_HEADER_SECONDS = 1.5


def in_folder(folder: Path) -> Iterator[Member]:
    waiting = [folder]
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            for entry in entries:
                path, status = Path(entry.path), entry.stat(follow_symlinks=False)
                name = path.relative_to(folder).as_posix()
                if stat.S_ISDIR(status.st_mode) and not is_litter(PurePosixPath(name)):
                    waiting.append(path)
                yield _member(name, status.st_mode, status.st_size, partial(path.open, "rb"))


def in_zip(file: IO[bytes], limits: IntakeLimits) -> Iterator[Member]:
    # zipfile parses the whole directory at once, and the count that an archive states may be false.
    blocks = iter(partial(file.read, MB), b"")
    if sum(block.count(b"PK\x01\x02") for block in blocks) > limits.entries:
        raise limits.too_many_entries()
    end = file.tell()
    archive = zipfile.ZipFile(file)
    for info in archive.infolist():
        name = _zip_name(info)
        if not 0 <= info.header_offset < end:
            raise zipfile.BadZipFile
        if info.flag_bits & _ENCRYPTED:
            raise Rejected("The zip is encrypted. Pack it again without a password.")
        # zipfile unpacks the other methods with no bound on memory.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Rejected(
                f"{quoted(name)} is compressed by an unusual method. "
                "Pack the zip again with the standard one, Deflate."
            )
        mode = stat.S_IFDIR if name.endswith(("/", "\\")) else info.external_attr >> 16
        yield _member(name, mode, info.file_size, partial(archive.open, info))


def in_tar(file: IO[bytes], format: Format, limits: IntakeLimits) -> Iterator[Member]:
    stream = _TarStream(decompressed(file, format))
    try:
        archive = tarfile.TarFile(fileobj=cast(IO[bytes], stream), encoding="utf-8")
    except tarfile.ReadError:
        raise Rejected(
            f"The upload is not a tar archive, or is damaged. {WHAT_TO_UPLOAD}"
        ) from None
    for info in archive:
        if info.size < 0:
            raise tarfile.ReadError
        yield _member(
            decode_name(info.name.encode(errors="surrogateescape"), "cp1252"),
            _tar_type(info) | info.mode & 0o777,
            info.size,
            partial(archive.extractfile, info),
        )
        # Litter is not counted, but the way to the next entry leads through it.
        if archive.offset > 2 * limits.unpacked_mb * MB + limits.entries * 2048:
            raise limits.too_large_unpacked(info.name)
    stream.check_the_end()


class _TarStream(io.BufferedIOBase):
    """Bounds the work of listing: tarfile reads and parses a header of any length.

    The time that a decoder takes is not counted, since the limits on size bound that.
    """

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._listing = True
        self._deadline = time.thread_time() + _TAR_HEADER_SECONDS
        self._last_read = b""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            raise tarfile.ReadError
        if self._listing and (size > _LONGEST_TAR_HEADER or time.thread_time() > self._deadline):
            raise Rejected("The tar archive's list of files is too long to read. Try a zip.")
        with self._off_the_clock():
            self._last_read = self._stream.read(size)
        return self._last_read

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with self._off_the_clock():
            return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def check_the_end(self) -> None:
        """Raise unless the list ended properly: tarfile takes a damaged header for the end."""
        if self._last_read != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError
        self._stream.read(MB)  # a decoder compares its checksum on reaching the end
        self._listing = False

    @contextmanager
    def _off_the_clock(self) -> Iterator[None]:
        before = time.thread_time()
        yield
        self._deadline += time.thread_time() - before


def _member(name: str, mode: int, size: int, open: Any) -> Member:
    match stat.S_IFMT(mode):
        case stat.S_IFREG | 0:  # a zip made on Windows has no modes
            return Member(name, "file", size, bool(mode & stat.S_IXUSR), open)
        case stat.S_IFDIR:
            return Member(name, "folder", 0, False, open)
        case stat.S_IFLNK:
            return Member(name, "link", 0, False, open)
    return Member(name, "device or other special file", 0, False, open)


def _tar_type(info: tarfile.TarInfo) -> int:
    if info.isreg() and not info.issparse():
        return stat.S_IFREG
    if info.isdir():
        return stat.S_IFDIR
    return stat.S_IFLNK if info.issym() or info.islnk() else stat.S_IFCHR


def _zip_name(info: zipfile.ZipInfo) -> str:
    """An entry's name. Many tools write UTF-8 without the flag, and zipfile misreads that."""
    if info.flag_bits & _UTF8_NAME:
        return info.orig_filename
    return decode_name(info.orig_filename.encode("cp437"), "cp437")
