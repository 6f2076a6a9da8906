"""Finds the file to run, and never guesses between two."""

from pathlib import Path, PurePosixPath

from arena.intake.bot_toml import check_layout, read_settings
from arena.intake.formats import instead_of_code
from arena.intake.names import SETTINGS, language_by_suffix, listed, quoted, respelt, safe_path
from arena.intake.search import Search
from arena.languages import Language, languages
from arena.languages.families.python import EXPORT_A_NOTEBOOK
from arena.languages.project import Project
from arena.source import Rejected, Source


def find_source(folder: Path, files: list[PurePosixPath]) -> Source:
    language, named = read_settings(folder / SETTINGS)
    check_layout(folder)
    project = Project(folder)
    if named is None:
        entry, language = _search(project, language)
    else:
        entry = _look_up(named, files)
        language = language or language_by_suffix(entry)
        if entry not in project:
            raise Rejected(f"{SETTINGS}: `leave_out` covers the entry point, {quoted(entry)}.")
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


def _search(project: Project, only: Language | None) -> tuple[PurePosixPath, Language]:
    search = Search(project, only)
    match search.choices():
        case []:
            raise _no_entry_point(project, only)
        case [entry]:
            return entry, search.sources[entry]
        case choices:
            raise Rejected(
                f"The upload has more than one possible entry point: {listed(choices)}. To choose, "
                f"put a file called {SETTINGS} at its top, with the line "
                f"entry = {quoted(choices[0])}."
            )


def _no_entry_point(project: Project, only: Language | None) -> Rejected:
    if notebooks := project.named("*.ipynb"):
        return Rejected(f"{quoted(notebooks[0])} is a Jupyter notebook. {EXPORT_A_NOTEBOOK}")
    if built := project.named("*.class", "*.jar", "*.exe", "*.pyc"):
        advice = f"{quoted(built[0])} is compiled, and a bot is built here: upload its source."
    else:
        usual = [each.entries[0] for each in ([only] if only else languages().values())]
        advice = (
            f"Name the file to run {' or '.join(usual)}, or name it in a {SETTINGS}, "
            f'as in entry = "{usual[0]}".'
        )
    files = listed(Project(project.folder, whole=True).files)
    return Rejected(f"The upload has no entry point. Its files: {files}. {advice}")
