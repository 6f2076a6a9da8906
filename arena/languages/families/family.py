"""What intake and the build ask about a project, with the answers for any language."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, ClassVar

from arena.languages import sources
from arena.languages.project import LONGEST_SOURCE, Project, matches
from arena.languages.usage import Usage
from sandbox import Program, Sandbox

if TYPE_CHECKING:
    from arena.languages.recipes import Language

Words = list[str]
"""What a placeholder becomes. Within a longer word, they are joined as a search path is."""
Attempt = dict[str, Words]
"""Placeholders for one try at a build, in place of what `fill` gives."""

_ASIDE = (
    *("test/", "tests/", "Test/", "Tests/", "benchmarks/", "examples/", "docs/"),
    *("old/", "backup/", "backups/", ".history/", ".github/"),
)
_MOST_MANIFESTS = 10
_MAIN = re.compile(r"\b(?:int|void)\s++main\s*+\(")


class Family:
    tests: ClassVar[tuple[str, ...]] = ()
    """Patterns (see `project.matches`) for its tests, besides folders called test or tests."""
    tooling: ClassVar[tuple[str, ...]] = ()
    """For its tools' settings and scripts."""
    output: ClassVar[tuple[str, ...]] = ()
    """For what its tools write or download. No file there is an entry point, in any language."""
    disposable: ClassVar[tuple[str, ...]] = ()
    """For unmistakable output, which is dropped from an upload that would be refused for it."""
    placeholders: ClassVar[tuple[str, ...]] = ()
    """Those that `fill` knows, besides `sources` and `class`."""
    input: ClassVar[re.Pattern[str]] = re.compile("")
    """Found in any code that may read standard input. It counts only if there is a `usage`."""
    frameworks: ClassVar[re.Pattern[str]] = re.compile("(?!)")
    """Found in code that is written for a testing or packaging tool."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def is_aside(self, file: PurePosixPath) -> bool:
        """Whether its path says that it is no part of the bot. It is stored all the same."""
        return matches(file, (*_ASIDE, *self.tests, *self.tooling, *self.output))

    def is_test(self, project: Project, file: PurePosixPath) -> bool:
        """Whether its code bears out its path, so that it is surely no part of the bot."""
        return self.is_aside(file) and bool(self.frameworks.search(project.read(file)))

    def code(self, project: Project) -> list[PurePosixPath]:
        """Its files in this language, less packages that a tool downloaded."""
        own = (file for file in project.files if "node_modules" not in file.parts)
        return [file for file in own if file.suffix in self.language.suffixes]

    def manifests(self, project: Project, *patterns: str) -> list[PurePosixPath]:
        """The project's own files of these names, nearest the top first, and only a few."""
        own = [file for file in project.named(*patterns) if not self.is_aside(file.parent / "any")]
        return own[:_MOST_MANIFESTS]

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        """Whether it could be the entry point: any script, or compiled code that has `main`."""
        is_script = "{sources}" not in self.language.build
        return is_script or bool(_MAIN.search(project.read(file, LONGEST_SOURCE)))

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        """The files that the project's manifest names to run. Any that are absent are ignored."""
        return []

    def usage(self, project: Project) -> Usage | None:
        """Which files use which. With it, intake passes over a program that could never play."""
        return None

    def reads_input(self, project: Project, file: PurePosixPath) -> bool:
        return bool(self.input.search(project.read(file))) or project.is_long(file)

    def runs(self, project: Project, file: PurePosixPath, imported: bool) -> bool:
        """Whether it may do more than define things, when it is started or when it is imported."""
        return not imported

    def fill(self, placeholder: str, project: Project, entry: PurePosixPath) -> Words:
        """Called for each of the family's placeholders in a command. It may raise Rejected."""
        if placeholder == "class":
            return [sources.main_class(project, entry)]
        return list(map(argument, sources.to_compile(project, entry, self.language.suffixes)))

    def attempts(self, project: Project, entry: PurePosixPath) -> Iterator[Attempt]:
        """Other ways to build, tried in turn if `fill`'s fails. The last one's error is shown."""
        return iter(())

    def real_tool(self, found: Path) -> Path:
        """The program to run, for a command's first word that was `found` on this machine."""
        return found

    def drive(self, compiler: Program, entry: PurePosixPath, sandbox: Sandbox) -> Program:
        """What to run for a build, if the recipe's command is not the whole of it."""
        return compiler

    def explain(self, project: Project, entry: PurePosixPath, output: str) -> str | None:
        """What to add to a failed build's or trial's `output`: what it lacks, and the way out."""
        return None


def argument(file: PurePosixPath | str) -> str:
    """A file's name in a form that no tool takes for an option."""
    return f"./{file}"


def abridged(project: Project, families: Iterable[Family]) -> Project:
    """As much of a project as can be studied quickly. Its tests and output are the first to go."""
    is_aside = {file: each.is_aside(file) for each in families for file in each.code(project)}
    return project.abridged(sorted(is_aside, key=lambda file: (is_aside[file], len(file.parts))))


def family_of(language: "Language") -> Family:
    return family_class(language.family)(language)


def family_class(name: str) -> type[Family]:
    if not name:
        return Family
    try:
        found: type[Family] = import_module(f"{__package__}.{name}").FAMILY
    except (ModuleNotFoundError, AttributeError):
        raise ValueError(f"there is no family {name!r}") from None
    return found
