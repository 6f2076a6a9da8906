"""Writes new values into an author's own `bot.toml`, and keeps its comments and its layout."""

import os
from pathlib import Path, PurePosixPath

import tomlkit

from arena import parameters
from arena.intake.bot_toml import parameters_in, with_unix_line_ends
from arena.intake.names import SETTINGS, respelt
from arena.intake.source_code import read_code
from arena.source import Rejected


def settings_file(folder: Path) -> Path | None:
    """As intake finds it: however its name is spelt, and inside a folder that wraps the bot."""
    if not folder.is_dir():
        return None
    inside = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    for each in inside:
        if respelt(PurePosixPath(each.name)).name == SETTINGS:
            return each
    return settings_file(inside[0]) if len(inside) == 1 else None


def write_values(file: Path, values: parameters.Values) -> None:
    """It is read again first, since its author may have changed it."""
    try:
        checked = parameters.with_values(parameters_in(file), values)
    except parameters.BadParameter as problem:
        raise Rejected(f"{file} is left as it was: {problem}") from None
    text = read_code(file)
    document = tomlkit.parse(with_unix_line_ends(text))
    for name in values:
        section, value = document[parameters.HEADING], checked[name].value
        holder, key = (
            (section[name], "value") if isinstance(section[name], dict) else (section, name)
        )
        holder[key] = value
    file = file.resolve()
    draft = file.with_name(f".{SETTINGS}.{os.getpid()}")
    draft.write_text(document.as_string(), "utf-8", newline="\r\n" if "\r\n" in text else "\n")
    draft.replace(file)
