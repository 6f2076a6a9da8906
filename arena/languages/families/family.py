"""What intake and the build ask about a project, with the answers for any language."""

import re
from importlib import import_module
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, ClassVar

from arena.languages import sources
from arena.languages.project import Project, matches

if TYPE_CHECKING:
    from arena.languages.recipes import Language

Words = list[str]
"""What a placeholder becomes: any number of words if it stands alone, or else exactly one."""

_TESTS = ("test/", "tests/", "Test/", "Tests/")
_MAIN = re.compile(r"\b(?:int|void)\s++main\s*+\(")


class Family:
    tests: ClassVar[tuple[str, ...]] = ()
    """Patterns (see `project.matches`) for its tests, besides folders called test or tests."""
    tooling: ClassVar[tuple[str, ...]] = ()
    """For its tools' settings and scripts."""
    output: ClassVar[tuple[str, ...]] = ()
    """For what its tools write or download. No file there is an entry point, in any language."""
    placeholders: ClassVar[tuple[str, ...]] = ()
    """Those that `fill` knows, besides `sources` and `class`."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def is_aside(self, file: PurePosixPath) -> bool:
        """Whether its path says that it is no part of the bot. It is stored all the same."""
        return matches(file, (*_TESTS, *self.tests, *self.tooling, *self.output))

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        """Whether it could be the entry point: any script, or compiled code that has `main`."""
        return "{sources}" not in self.language.build or bool(_MAIN.search(project.read(file)))

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        """The files that the project's manifest names to run. Any that are absent are ignored."""
        return []

    def fill(self, placeholder: str, project: Project, entry: PurePosixPath) -> Words:
        """Called for each of the family's placeholders in a command. It may raise Rejected."""
        if placeholder == "class":
            return [sources.main_class(project, entry)]
        return list(map(argument, sources.to_compile(project, entry, self.language.suffixes)))

    def explain(self, project: Project, entry: PurePosixPath, output: str) -> str | None:
        """What to add to a failed build's `output`: the dependency it lacks, and the way out."""
        return None


def argument(file: PurePosixPath | str) -> str:
    """A file's name in a form that no tool takes for an option."""
    return f"./{file}"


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
