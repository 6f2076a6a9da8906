"""The keys of `bot.toml` with which an author settles how a project is built."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

SETTINGS = "bot.toml"
MOST_ITEMS = 50
LONGEST_ITEM = 200


class Layout(NamedTuple):
    """Paths are relative to the bot's folder."""

    leave_out: tuple[str, ...] = ()
    header_folders: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    class_path: tuple[str, ...] = ()
    import_folders: tuple[str, ...] = ()


def layout_of(table: Mapping[str, object]) -> Layout:
    """Intake refuses a wrong value. It is passed over here, since a stored bot may hold one."""
    found = {key: items(table.get(key)) or () for key in Layout._fields}
    return Layout(
        **{
            key: values if key == "defines" else tuple(map(plain_path, values))
            for key, values in found.items()
        }
    )


def items(value: object) -> tuple[str, ...] | None:
    """A key's value as a list, or None if it is neither one short text nor a few of them."""
    values = value if isinstance(value, list) else [value]
    fit = (isinstance(each, str) and 0 < len(each) <= LONGEST_ITEM for each in values)
    if len(values) > MOST_ITEMS or not all(fit) or not "".join(values).isprintable():
        return None
    return tuple(each.strip() for each in values)


def plain_path(written: str) -> str:
    return str(PurePosixPath(normalize("NFC", written).replace("\\", "/")))


def covers(pattern: str, file: PurePosixPath | str) -> bool:
    """Whether a pattern names the file or a folder above it. `*` stands for any text."""
    first, *pieces = f"{pattern.replace('**/', '*')}/".split("*")
    path, at = f"{file}/", len(first)
    if not path.startswith(first):
        return False
    for piece in pieces:  # a user's pattern could make a regular expression slow
        if (at := path.find(piece, at)) < 0:
            return False
        at += len(piece)
    return True
