"""Reads a replay from a file's bytes, which may be anything."""

import gzip
import io
import zlib

import msgspec

from arena.replay.format import FORMAT, BadReplay, Replay
from arena.text import decode_text

LARGEST_REPLAY = 16 << 20
"""In bytes, packed or unpacked. A long game takes a few hundredths of that."""


def read_replay(data: bytes) -> Replay:
    """Parse a replay, plain or gzipped, in any encoding that an editor or a shell saves."""
    if data.startswith(b"\x1f\x8b") and len(data) <= LARGEST_REPLAY:
        data = _gunzip(data)
    if len(data) > LARGEST_REPLAY:
        raise BadReplay(f"It is larger than a replay may be, {LARGEST_REPLAY >> 20} MiB.")
    document = _parse(decode_text(data).strip())
    if not isinstance(document, dict) or "format" not in document:
        raise BadReplay("It is JSON, but not a replay: it has no `format`.")
    if document["format"] != FORMAT:
        raise BadReplay(
            f"It is in replay format {document['format']!r:.40}, and this Snowpit reads "
            f"format {FORMAT}."
        )
    try:
        return msgspec.convert(document, Replay)
    except msgspec.ValidationError as error:
        raise BadReplay(f"It is not a whole replay. {error!s:.200}.") from None


def _gunzip(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_REPLAY + 1)
    except (OSError, EOFError, zlib.error):
        raise BadReplay("It is a gzip file that is cut short or damaged.") from None


def _parse(text: str) -> object:
    if not text:
        raise BadReplay("It is empty.")
    try:
        return msgspec.json.Decoder(float_hook=_number).decode(text)
    except RecursionError:
        raise BadReplay("It is not a replay: its JSON is nested too deeply.") from None
    except ValueError as error:
        if not text.startswith(("{", "[")):
            raise BadReplay("It is not a replay, which is a JSON document.") from None
        if "truncated" in str(error):
            raise BadReplay("It is cut short: its JSON stops before the end.") from None
        raise BadReplay(f"{error}.") from None


def _number(text: str) -> float:
    """Read 3.0 as 3, since some tools write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number
