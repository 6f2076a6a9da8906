"""Reads the tar inside a gzip, bzip2 or xz file, with a bound on the decoder's memory."""

import bz2
import gzip
import io
import lzma
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, cast

from arena.intake.formats import Format
from arena.intake.manifest import MB
from arena.source import Rejected

XZ_DICTIONARY_MB = 128
"""Twice what `xz -9` asks for. The decoders of gzip and bzip2 need under 4 MB for any file."""
MOST_STREAMS = 20_000
"""Parallel compressors start one for each 100 KB at most, and each costs time to set up."""

_PIECE = 64 << 10

Decoder = bz2.BZ2Decompressor | lzma.LZMADecompressor


class Corrupt(Exception):
    """The compressed data is damaged. bz2 raises OSError, which could also mean a full disk."""


def decompressed(file: IO[bytes], format: Format) -> IO[bytes]:
    """The tar in `file`, as a stream. Seeking backwards decompresses it from the start."""
    match format:
        case "tar.gz":
            return cast(IO[bytes], gzip.GzipFile(fileobj=file))
        case "tar.bz2":
            return io.BufferedReader(_Reader(file, bz2.BZ2Decompressor))
        case "tar.xz":
            # lzma.open takes no limit, and a header may ask for gigabytes.
            memory = (XZ_DICTIONARY_MB + 1) * MB
            decoder = partial(lzma.LZMADecompressor, lzma.FORMAT_XZ, memory)
            return io.BufferedReader(_Reader(file, decoder))
    return file


class _Reader(io.RawIOBase):
    def __init__(self, file: IO[bytes], new_decoder: Callable[[], Decoder]) -> None:
        self._file, self._new_decoder = file, new_decoder
        self._rewind()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._take(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        assert whence == io.SEEK_SET
        if offset < self._position:
            self._rewind()
        while self._position < offset and self._take(offset - self._position):
            pass
        return self._position

    def _rewind(self) -> None:
        self._file.seek(0)
        self._pieces = _pieces(self._file, self._new_decoder)
        self._unread, self._position = b"", 0

    def _take(self, most: int) -> bytes:
        piece = self._unread or next(self._pieces, b"")
        data, self._unread = piece[:most], piece[most:]
        self._position += len(data)
        return data


def _pieces(file: IO[bytes], new_decoder: Callable[[], Decoder]) -> Iterator[bytes]:
    """The contents of each stream in turn. Zeros may lie between streams and after the last."""
    packed = b""
    for _ in range(MOST_STREAMS):
        decoder = new_decoder()
        while not decoder.eof:
            if decoder.needs_input and not (packed := packed or file.read(_PIECE)):
                raise EOFError
            if piece := _decode(decoder, packed):
                yield piece
            packed = b""
        packed = decoder.unused_data
        while not (packed := packed.lstrip(b"\0")):
            if not (packed := file.read(_PIECE)):
                return
    raise Rejected(f"The archive is compressed in over {MOST_STREAMS:,} parts. Try a zip.")


def _decode(decoder: Decoder, packed: bytes) -> bytes:
    try:
        return decoder.decompress(packed, _PIECE)
    except (lzma.LZMAError, OSError) as error:
        if "Memory usage limit" in str(error):  # lzma has no class for it
            raise Rejected(
                f"The xz archive has a dictionary past the limit of {XZ_DICTIONARY_MB} MB. "
                "Pack it again at one of the usual levels, such as xz -9."
            ) from None
        raise Corrupt from error
