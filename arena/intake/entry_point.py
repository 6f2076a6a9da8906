"""Finds the file to run, and never guesses between two."""

import re
from pathlib import Path, PurePosixPath

from arena.intake.bot_toml import read_settings
from arena.intake.formats import instead_of_code
from arena.intake.names import SETTINGS, language_by_suffix, listed, quoted, respelt, safe_path
from arena.intake.source_code import read_code
from arena.languages import Language, languages
from arena.source import Rejected, Source

_MAIN = re.compile(r"\b(?:int|void)\s++main\s*+\(")


def find_source(folder: Path, files: list[PurePosixPath]) -> Source:
    language, named = read_settings(folder / SETTINGS)
    entry = _search(folder, files, language) if named is None else _look_up(named, files)
    language = language or language_by_suffix(entry)
    if language is None:
        raise Rejected(
            f"The name {quoted(entry)} does not tell its language. "
            f'Add a line such as language = "python" to {SETTINGS}.'
        )
    if what := instead_of_code(folder / entry):
        raise Rejected(f"The entry point, {quoted(entry)}, is {what}.")
    return Source(folder, language.id, str(entry))


def _look_up(named: str, files: list[PurePosixPath]) -> PurePosixPath:
    wanted = respelt(safe_path(named.strip()))
    if wanted in files:
        return wanted
    # It worked on the author's machine, if that ignores case.
    alike = [file for file in files if str(file).casefold() == str(wanted).casefold()]
    if len(alike) == 1:
        return alike[0]
    raise Rejected(
        f"{SETTINGS} names the entry point {quoted(named)}, which is not in the upload. "
        f"Its files: {listed(files)}."
    )


def _search(folder: Path, files: list[PurePosixPath], only: Language | None) -> PurePosixPath:
    sources = {
        file: language
        for file in files
        if (language := language_by_suffix(file)) and only in (None, language)
        if "node_modules" not in file.parts
    }
    if not sources:
        usual = [each.entries[0] for each in ([only] if only else languages().values())]
        raise Rejected(
            f"The upload has no entry point. Its files: {listed(files)}. Name the file to run "
            f'{" or ".join(usual)}, or name it in a {SETTINGS}, as in entry = "{usual[0]}".'
        )
    programs = [file for file in sources if _can_start(folder / file, sources[file])]
    programs = programs or list(sources)
    top = min(len(file.parts) for file in programs)
    at_top = [file for file in programs if len(file.parts) == top]
    usually_named = [file for file in programs if _is_usual(file, sources[file])]
    choices = [file for file in usually_named if len(file.parts) == top]
    choices = choices or at_top + usually_named
    if len(choices) > 1:
        raise Rejected(
            f"The upload has more than one possible entry point: {listed(choices)}. To choose, "
            f"put a file called {SETTINGS} at its top, with the line entry = {quoted(choices[0])}."
        )
    return choices[0]


def _is_usual(file: PurePosixPath, language: Language) -> bool:
    return file.name.lower() in map(str.lower, language.entries)


def _can_start(file: Path, language: Language) -> bool:
    """Whether it could be the entry point: any script, or compiled code that has `main`."""
    return "{sources}" not in language.build or bool(_MAIN.search(read_code(file)))
