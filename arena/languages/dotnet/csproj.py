"""Reads what a .csproj file says outright. Conditions, imports and variables are passed over."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import PurePosixPath
from xml.etree import ElementTree

from arena.languages.layout import covers
from arena.languages.project import Project, resolve

Files = set[PurePosixPath]

_MOST_STARS = 30  # each pattern is tried on every file
_MOST_USINGS = 50
_LONGEST_VALUE = 2000
_TESTING = re.compile(r"(?i)\b(?:test|testing|mstest|[xnt]unit)\b")


class Csproj:
    def __init__(self, project: Project, file: PurePosixPath) -> None:
        self.file, self.folder = file, file.parent
        self._root = _parsed(project.manifest(file))

    def setting(self, name: str) -> str:
        return (self._root.findtext(f".//{{*}}{name}") or "").strip()[:_LONGEST_VALUE]

    def included(self, kind: str) -> list[str]:
        return [each for item in self._items(kind) for each in _values(item, "Include")]

    @property
    def is_a_program(self) -> bool:
        is_tests = any(map(_TESTING.search, self.included("PackageReference")))
        return self.setting("OutputType").lower() in ("exe", "winexe") and not is_tests

    @property
    def lists_its_code(self) -> bool:
        """As projects did before .NET Core. Other files in the folder are then no part of it."""
        is_older = "Sdk" not in self._root.attrib and bool(self.included("Compile"))
        return is_older or self.setting("EnableDefaultCompileItems").lower() == "false"

    def usings(self) -> Iterator[str]:
        """What follows `using`, for each that it adds to every file."""
        for item in islice(self._root.iterfind(".//{*}Using[@Include]"), _MOST_USINGS):
            static = "static " if item.get("Static", "").lower() == "true" else ""
            alias = f"{item.get('Alias')} = " if item.get("Alias") else ""
            yield f"{static}{alias}{item.get('Include')}"[:_LONGEST_VALUE]

    def dependencies(self) -> list[str]:
        """Packages from NuGet, and assemblies on its author's machine."""
        assemblies = self._root.iterfind(".//{*}Reference[{*}HintPath]")
        names = (item.get("Include", "").partition(",")[0] for item in assemblies)
        return [*self.included("PackageReference"), *names]

    def references(self) -> list[PurePosixPath]:
        return [resolve(self.folder, written) for written in self.included("ProjectReference")]

    def chosen(self, kind: str, among: Iterable[PurePosixPath], by_default: Files) -> Files:
        """What is left once its items of this kind have added and removed files, in their order."""
        chosen, stars = set(by_default), 0
        by_name = {str(file).casefold(): file for file in among}  # as Windows finds them
        for item in self._items(kind):
            for action, apply in (("Include", chosen.update), ("Remove", chosen.difference_update)):
                for written in _values(item, action):
                    path = str(resolve(self.folder, written)).casefold()
                    if "*" not in written:
                        apply(filter(None, [by_name.get(path)]))
                    elif (stars := stars + written.count("*")) <= _MOST_STARS:
                        apply(file for name, file in by_name.items() if covers(path, name))
        return chosen

    def resources(self, project: Project) -> dict[str, PurePosixPath]:
        """The files to embed, by the names that MSBuild would give them."""
        if not self.included("EmbeddedResource"):
            return {}
        namespace = self.setting("RootNamespace") or self.file.stem
        given = {
            resolve(self.folder, written): name
            for item in self._items("EmbeddedResource")
            if (name := item.get("LogicalName") or item.findtext("{*}LogicalName"))
            for written in _values(item, "Include")
        }
        named = {}
        for file in sorted(self.chosen("EmbeddedResource", project.files, set())):
            inner = file.relative_to(self.folder if self.folder in file.parents else file.parent)
            named[given.get(file) or ".".join((namespace, *inner.parts))] = file
        return named

    def _items(self, kind: str) -> Iterator[ElementTree.Element]:
        return self._root.iterfind(f".//{{*}}{kind}")


def _values(item: ElementTree.Element, action: str) -> list[str]:
    values = (each.strip() for each in item.get(action, "")[:_LONGEST_VALUE].split(";"))
    return [each for each in values if each]


def _parsed(text: str) -> ElementTree.Element:
    """Empty if it is broken. No project declares entities, which can make a short text vast."""
    try:
        return ElementTree.fromstring("<Project/>" if "<!ENTITY" in text else text.lstrip())
    except (ElementTree.ParseError, ValueError):
        return ElementTree.Element("Project")
