"""Finds the file to run, and never guesses between two."""

from pathlib import Path, PurePosixPath

from arena.intake.bot_toml import read_settings
from arena.intake.formats import instead_of_code
from arena.intake.names import SETTINGS, language_by_suffix, listed, quoted, respelt, safe_path
from arena.languages import Language, languages
from arena.languages.families import family_of
from arena.languages.project import Project
from arena.source import Rejected, Source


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
    project = Project(folder)
    families = {each.id: family_of(each) for each in sources.values()}
    programs = [file for file in sources if families[sources[file].id].can_start(project, file)]
    programs = programs or list(sources)
    choices = _nearest(programs, sources)
    if len(choices) > 1:
        declared = {file for each in families.values() for file in each.declared_entries(project)}
        own = [file for file in programs if not families[sources[file].id].is_aside(file)]
        choices = sorted(declared & set(sources)) or _nearest(own or programs, sources)
    if len(choices) > 1:
        raise Rejected(
            f"The upload has more than one possible entry point: {listed(choices)}. To choose, "
            f"put a file called {SETTINGS} at its top, with the line entry = {quoted(choices[0])}."
        )
    return choices[0]


def _nearest(
    programs: list[PurePosixPath], sources: dict[PurePosixPath, Language]
) -> list[PurePosixPath]:
    top = min(len(file.parts) for file in programs)
    at_top = [file for file in programs if len(file.parts) == top]
    usually_named = [file for file in programs if _is_usual(file, sources[file])]
    choices = [file for file in usually_named if len(file.parts) == top]
    return choices or at_top + usually_named


def _is_usual(file: PurePosixPath, language: Language) -> bool:
    return file.name.lower() in map(str.lower, language.entries)
