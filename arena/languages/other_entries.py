"""The file that an author may have meant, when the one that was chosen has failed.

Intake must choose as it always has, or a bot that was once accepted could become another program.
So an IDE's untouched main.py wins over the player beside it, and only a rejection can say so.
"""

from collections.abc import Iterator
from pathlib import PurePosixPath

from arena.languages.families import Family, abridged, family_of
from arena.languages.project import Project
from arena.languages.recipes import languages
from arena.source import Source


def other_entry(source: Source) -> PurePosixPath | None:
    families = {id: family_of(language) for id, language in languages().items()}
    project = abridged(Project(source.folder), families.values())
    entry, own = PurePosixPath(source.entry), families.pop(source.language)
    others = [file for each in families.values() for file in _named_to_run(project, each, entry)]
    found = [file for file in (*_readers(project, own, entry), *others) if file != entry]
    return min(found, key=lambda file: len(file.parts), default=None)


def _readers(project: Project, family: Family, entry: PurePosixPath) -> list[PurePosixPath]:
    """The programs that read their input, if the entry point does not."""
    if not (usage := family.usage(project)):
        return []
    code = family.code(project)
    reading = usage.users_of(file for file in code if family.reads_input(project, file))
    own = (file for file in code if file in reading and not family.is_aside(file))
    programs = (file for file in own if family.can_start(project, file))
    return [] if entry in reading else [f for f in programs if family.runs(project, f, False)]


def _named_to_run(
    project: Project, family: Family, entry: PurePosixPath
) -> Iterator[PurePosixPath]:
    """By a usual name, by a manifest, or as play.ts is for the play.js that was made from it."""
    code = [file for file in family.code(project) if file.suffix in family.language.suffixes]
    declared = family.declared_entries(project) if code else []
    for file in code:
        is_named = file in declared or file.name in family.language.entries
        is_likely = (is_named or file.stem == entry.stem) and not family.is_aside(file)
        if is_likely and family.can_start(project, file):
            yield file
