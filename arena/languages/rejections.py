"""What every rejection ends with: how the upload was read, and how to have it read otherwise."""

import json
from difflib import get_close_matches
from pathlib import PurePosixPath

from arena.languages.families import family_of
from arena.languages.layout import SETTINGS, Layout
from arena.languages.other_entries import other_entry
from arena.languages.project import Project
from arena.languages.recipes import languages
from arena.source import Source

_MEANT = {
    **{key: key for key in Layout._fields},
    **dict.fromkeys(("exclude", "ignore", "skip"), "leave_out"),
    **dict.fromkeys(("include", "include_dirs", "headers"), "header_folders"),
    **dict.fromkeys(("jars", "resources"), "class_path"),
    "pythonpath": "import_folders",
    "main": "entry",
}


def choice(language: str, entry: str) -> str:
    title = languages()[language].title if language in languages() else language
    return f'It was taken as {title}, with the entry point "{entry}".'


def with_choice(reason: str, language: str, entry: str) -> str:
    return f"{reason}\n{choice(language, entry)} A {SETTINGS} can name another."


def with_advice(reason: str, source: Source) -> str:
    """Add what the project's own files say about a failed build or trial."""
    project, entry = Project(source.folder), PurePosixPath(source.entry)
    advice = family_of(languages()[source.language]).explain(project, entry, reason)
    return "\n".join(filter(None, (reason, advice, _other(project, source), _ignored_key(project))))


def _other(project: Project, source: Source) -> str | None:
    was_told = project.table(PurePosixPath(SETTINGS)).keys() & {"entry", "language"}
    if was_told or not (file := other_entry(source)):
        return None
    name = json.dumps(str(file), ensure_ascii=False)
    return f"If the bot is {name}, say so in {SETTINGS}, with the line entry = {name}."


def _ignored_key(project: Project) -> str | None:
    """Keys that are not ours have always been allowed, so a near miss is told only now."""
    for key, value in project.table(PurePosixPath(SETTINGS)).items():
        if isinstance(value, dict) and (misplaced := sorted(value.keys() & set(Layout._fields))):
            return f"{SETTINGS}: `{misplaced[0]}` is ignored under a heading. Move it to the top."
        near = get_close_matches(key.lower()[:40], _MEANT, n=1, cutoff=0.8)
        if near and key not in Layout._fields:
            return f"{SETTINGS}: the key {key[:40]!r} is ignored. Did you mean `{_MEANT[near[0]]}`?"
    return None
