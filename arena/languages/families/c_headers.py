"""Finds the folders that a C or C++ bot's headers are in, from what its files include."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from arena.languages.families.family import Words, argument
from arena.languages.project import Project, distance, resolve

_INCLUDE = re.compile(r'^[ \t]*+#[ \t]*+include[ \t]*+(["<])([^">\n]{1,200}+)[">]', re.MULTILINE)
_MISSING = re.compile(r"fatal error: '?([^\n:']{1,200})(?:: No such file|' file not found)")
_PACKAGE = re.compile(r"(?i)\b(find_package|FetchContent_Declare)\s*+\(\s*+([\w-]{1,60})")
_WINDOWS = ("windows.h", "conio.h", "tchar.h", "sdkddkver.h", "intrin.h", "io.h", "direct.h")
_STANDARD = [
    f"{name}.h" for name in ("time", "string", "math", "memory", "limits", "assert", "search")
]
_MOST_INCLUDES = 10_000
_MOST_NAMESAKES = 20


class Include(NamedTuple):
    quoted: bool
    path: PurePosixPath


def includes(text: str) -> list[Include]:
    found = dict.fromkeys(_INCLUDE.findall(text))
    return [Include(mark == '"', PurePosixPath(name)) for mark, name in found]


class Headers:
    def __init__(
        self, project: Project, entry: PurePosixPath, is_apart: Callable[[PurePosixPath], bool]
    ) -> None:
        self.included: set[PurePosixPath] = set()
        self._project, self._is_apart = project, is_apart
        self._searched = [PurePosixPath(each) for each in (".", *project.layout.header_folders)]
        self._roots: dict[PurePosixPath, bool] = {}
        """Each folder to search, and whether it is only for names in quotes."""
        self._allowance = _MOST_INCLUDES
        self._by_name = defaultdict(list)
        for file in sorted(project.files, key=lambda file: distance(file, entry)):
            self._by_name[file.name].append(file)

    def follow(self, source: PurePosixPath) -> Iterator[PurePosixPath]:
        """Each of the project's files that `source` includes, unless an earlier one did."""
        waiting = [source]
        while waiting and self._allowance > 0:
            file = waiting.pop()
            for include in includes(self._project.read(file))[: self._allowance]:
                self._allowance -= 1
                if (header := self._find(include, file)) and header not in self.included:
                    self.included.add(header)
                    waiting.append(header)
                    yield header

    def options(self) -> Words:
        """Not -I, with which the bot's own time.h would hide the system's from <ctime>."""
        options = (
            ("-iquote" if in_quotes else "-idirafter", argument(root))
            for root, in_quotes in self._roots.items()
        )
        return [word for option in options for word in option]

    def nearest(self, files: list[PurePosixPath], to: PurePosixPath) -> PurePosixPath:
        return min(files, key=lambda file: (self._is_apart(file), distance(file, to)))

    def _find(self, include: Include, within: PurePosixPath) -> PurePosixPath | None:
        for folder in [within.parent] * include.quoted + self._searched:
            if (header := resolve(folder, str(include.path))) in self._project:
                return header
        parts = include.path.parts
        namesakes = self._by_name.get(include.path.name, [])[:_MOST_NAMESAKES]
        fitting = [file for file in namesakes if file.parts[-len(parts) :] == parts]
        if not fitting or (not include.quoted and str(include.path) in _STANDARD):
            return None
        header = self.nearest(fitting, within)
        root = header.parents[len(parts) - 1]
        self._roots[root] = self._roots.get(root, True) and include.quoted
        return header


def explain_missing(project: Project, manifests: list[PurePosixPath], output: str) -> str | None:
    if not (missing := _MISSING.search(output)):
        return None
    name = missing[1]
    wanted = PurePosixPath(name.replace("\\", "/").lower())
    if name.lower() in _WINDOWS:
        return f"{name} is part of Windows, and bots run on Linux. Use the standard library."
    for file in project.files:
        if file.name.lower() == f"{wanted.name}.in":
            return f"{name} is made from {file} by a tool that is never run. Upload {name} too."
        if file.name.lower() == wanted.name and ("\\" in name or not name.endswith(file.name)):
            return f"The upload has {file}. On Linux, write its name in that case, and with /."
        if f"/{file}".endswith(f"/{name}"):
            folder = str(file).removesuffix(name).rstrip("/") or "."
            return f'The upload has {file}. Add header_folders = ["{folder}"] to bot.toml.'
    return (
        f"{_who_wants(project, manifests, str(wanted))}This site has only the standard headers, "
        f"and the upload has no {name}. Put the library's headers and sources in the bot's folder."
    )


def _who_wants(project: Project, manifests: list[PurePosixPath], header: str) -> str:
    for manifest in manifests:
        for command, package in _PACKAGE.findall(project.manifest(manifest)):
            if (word := re.match("[a-z]{3,}", package.lower())) and word[0] in header:
                return f"{manifest} asks for {package} by {command}, but nothing is installed. "
    return ""
