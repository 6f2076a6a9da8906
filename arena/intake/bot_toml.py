"""`bot.toml`, in which an author may give the language, entry point, layout and parameters."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from arena import parameters
from arena.intake.names import SETTINGS, listed, quoted
from arena.intake.source_code import read_code
from arena.languages import Language, languages
from arena.languages.layout import LONGEST_ITEM, MOST_ITEMS, Layout, covers, items, plain_path
from arena.languages.project import DEEP_KEY, Project
from arena.source import Rejected

EXAMPLE = 'entry = "bot.py"'
_LONGEST = 16 << 10
_DEFINE = re.compile(r"[A-Za-z_]\w*+(?:=.*)?")
_EXAMPLES = Layout(("old/",), ("include",), ("DEPTH=3",), ("assets",), ("lib",))


class Settings(NamedTuple):
    language: Language | None = None
    entry: str | None = None


def read_settings(file: Path) -> Settings:
    table = _read_table(file)
    for key, value in table.items():
        _check(key, value)
    _declared(table)
    language = table.get("language")
    return Settings(None if language is None else _language(language), table.get("entry"))


def read_parameters(folder: Path) -> parameters.Parameters:
    return parameters_in(folder / SETTINGS)


def parameters_in(file: Path) -> parameters.Parameters:
    return _declared(_read_table(file))


def stored_values(folder: Path) -> parameters.Values:
    """Intake refuses a wrong parameter. It is passed over here, since a stored bot may hold one."""
    try:
        return parameters.values_of(read_parameters(folder))
    except Rejected:
        return {}


def with_unix_line_ends(text: str) -> str:
    return re.sub(r"\r{1,2}\n|\r", "\n", text)


def _declared(table: dict[str, Any]) -> parameters.Parameters:
    try:
        return parameters.declared(table.get(parameters.HEADING))
    except parameters.BadParameter as problem:
        raise Rejected(f"{SETTINGS}: {problem}") from None


def _read_table(file: Path) -> dict[str, Any]:
    if not file.is_file():
        return {}
    if file.stat().st_size > _LONGEST:
        raise Rejected(f"{SETTINGS} is over {_LONGEST >> 10} KB. It needs one line: {EXAMPLE}")
    if DEEP_KEY.search(text := read_code(file)):
        raise Rejected(f"{SETTINGS} has a key of more than 32 parts. It needs one line: {EXAMPLE}")
    try:
        return tomllib.loads(with_unix_line_ends(text))
    except (ValueError, RecursionError) as error:
        advice = f"Use straight quotes and forward slashes, as in {EXAMPLE}"
        if parameters.HEADING in text:
            advice += f", and give each parameter one line, as in {parameters.EXAMPLE}"
        raise Rejected(f"{SETTINGS} is not valid TOML: {str(error)[:200]}. {advice}") from None


def check_layout(folder: Path) -> None:
    """Refuse a key of `Layout` that is no list, or that names what the upload lacks."""
    project = Project(folder, whole=True)
    table = project.table(PurePosixPath(SETTINGS))
    for key, (example,) in _EXAMPLES._asdict().items():
        if (values := items(table.get(key, []))) is None:
            raise Rejected(
                f'{SETTINGS}: `{key}` must be a list of texts, as in {key} = ["{example}"]. '
                f"It may have {MOST_ITEMS}, of up to {LONGEST_ITEM} characters each."
            )
        for value in values:
            if problem := _problem(project, key, value):
                raise Rejected(f"{SETTINGS}: `{key}` has {quoted(value)}, which {problem}.")


def _problem(project: Project, key: str, value: str) -> str | None:
    if key == "defines":
        return None if _DEFINE.fullmatch(value) else "is neither NAME nor NAME=VALUE"
    path = PurePosixPath(plain_path(value))
    if path.is_absolute() or ".." in path.parts or ":" in value:
        return "leads outside the bot's folder"
    if key == "leave_out":  # a pattern may cover nothing today, as may one for a build's output
        lower = (PurePosixPath(str(file).lower()) for file in project.files)
        miscased = not any(covers(str(path), file) for file in project.files) and any(
            covers(str(path).lower(), file) for file in lower
        )
        return "differs in case from the upload's name for it" if miscased else None
    if path in project.folders or (key == "class_path" and path in project):
        return None
    folders = sorted(project.folders - {PurePosixPath()}, key=lambda each: (len(each.parts), each))
    return f"is no folder of the upload. Its folders: {listed(folders) or 'none'}"


def _check(key: str, value: object) -> None:
    """Refuse a key of ours that is misspelt, misplaced or not text. Other keys are ignored."""
    if key in Settings._fields:
        if not isinstance(value, str):
            raise Rejected(f"{SETTINGS}: `{key}` must be text in quotes, as in {EXAMPLE}")
    elif key == parameters.HEADING and isinstance(value, dict):
        if misplaced := [name for name in Settings._fields if isinstance(value.get(name), str)]:
            raise Rejected(f"{SETTINGS}: move `{misplaced[0]}` above the heading [{key}].")
    elif isinstance(value, dict) and value.keys() & set(Settings._fields):
        raise Rejected(f"{SETTINGS}: take out the heading {quoted(key)}; the keys need none.")
    elif key in Layout._fields:
        return
    elif meant := get_close_matches(key.lower(), Settings._fields, n=1):
        raise Rejected(f"{SETTINGS} has the key {quoted(key)}. Did you mean `{meant[0]}`?")


def _language(name: str) -> Language:
    wanted = name.strip().lower()
    for language in languages().values():
        if wanted in (language.id, language.title.lower()) or f".{wanted}" in language.suffixes:
            return language
    raise Rejected(
        f"{SETTINGS} names the language {quoted(name)}. The languages: {', '.join(languages())}."
    )
