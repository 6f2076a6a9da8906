"""Looks among a project's files for the entry point, when `bot.toml` does not name it.

Names and depth alone settle most uploads, and their answer always stands if that file could play:
a bot that was accepted once must keep its entry point. Only otherwise is the project studied.
"""

import re
from functools import cached_property
from pathlib import PurePosixPath

from arena.intake.names import language_by_suffix
from arena.intake.source_code import read_code
from arena.languages import Language
from arena.languages.families import Family, abridged, family_of
from arena.languages.project import Project, matches
from arena.languages.usage import Usage

Files = list[PurePosixPath]

_MAIN = re.compile(r"\b(?:int|void)\s++main\s*+\(")


class Search:
    def __init__(self, project: Project, only: Language | None) -> None:
        self.sources = {
            file: language
            for file in project.files
            if (language := language_by_suffix(file)) and only in (None, language)
            if "node_modules" not in file.parts
        }
        """The language of each file that could be chosen."""
        used = {language.id: language for language in self.sources.values()}
        self._families = {id: family_of(language) for id, language in used.items()}
        self._project = abridged(project, self._families.values())
        self._declared: Files = []
        for family in self._families.values():
            for file in dict.fromkeys(family.declared_entries(self._project)):
                if file in project and not file.suffix:  # npm's bin/bot
                    self.sources[file] = family.language
                if file in self.sources and self._family(file) is family:
                    self._declared.append(file)
        # One package.json leads both to dist/index.js and to the TypeScript that it was made from.
        written = [file for file in self._declared if not matches(file, self._family(file).output)]
        self._declared = written or self._declared

    def choices(self) -> Files:
        """The entry point, or all the files that it could equally be."""
        if len(self.sources) <= 1:
            return list(self.sources)
        by_name = self._by_name()
        unread = [file for file in self.sources if file not in self._project]
        if by_name and any(by_name == [f] or not self._family(f).is_aside(f) for f in unread):
            return by_name
        if len(by_name) == 1 and by_name[0] in self._players:
            return by_name
        own = self._own_programs()
        playing = [file for file in own if file in self._players]
        usual = [file for file in self._nearest(own) if self._is_usual(file)]
        at_top = [file for file in usual if len(file.parts) == 1]
        for named in (at_top, self._declared):
            if found := [file for file in named if file in self._players]:
                return found
        if at_top:
            return self._starting(at_top, playing) or at_top
        if found := self._starting(self._declared, playing):
            return found
        # A bot.py that reads nothing may be unfinished, and no other file may play in its place.
        if usual and self._players.isdisjoint(usual):
            return self._starting(usual, playing) or self._declared or self._nearest(own)
        return self._nearest(playing) or self._declared or self._nearest(own)

    def _by_name(self) -> Files:
        files = [file for file, language in self.sources.items() if not language.newer]
        files = [file for file in files if file.suffix]
        programs = [
            file
            for file in files
            if "{sources}" not in self.sources[file].build
            or _MAIN.search(read_code(self._project.folder / file))
        ]
        return self._nearest(programs or files)

    def _own_programs(self) -> Files:
        """The files that can start, less tests and tools' files, unless there are no others."""
        output = [pattern for family in self._families.values() for pattern in family.output]
        own = [
            file
            for file in self.sources
            if not self._family(file).is_aside(file) and not matches(file, output)
        ]
        return (
            [file for file in own if file in self._programs]
            or sorted(self._players)
            or own
            or sorted(self._programs)
            or list(self.sources)
        )

    def _nearest(self, files: Files) -> Files:
        top = min((len(file.parts) for file in files), default=0)
        usual = [file for file in files if self._is_usual(file)]
        at_top = [file for file in files if len(file.parts) == top]
        return [file for file in usual if len(file.parts) == top] or at_top + usual

    def _starting(self, libraries: Files, playing: Files) -> Files:
        """Those of `playing` that use any of `libraries`, as a kit's runner uses its bot.py."""
        users = set[PurePosixPath]()
        for id, usage in self._usages.items():
            users |= usage.users_of(file for file in libraries if self.sources[file].id == id)
        return self._nearest([file for file in playing if file in users])

    def _is_usual(self, file: PurePosixPath) -> bool:
        return file.name.lower() in map(str.lower, self.sources[file].entries)

    def _family(self, file: PurePosixPath) -> Family:
        return self._families[self.sources[file].id]

    @cached_property
    def _programs(self) -> set[PurePosixPath]:
        starting = (f for f in self.sources if self._family(f).can_start(self._project, f))
        return {*starting, *self._declared}

    @cached_property
    def _usages(self) -> dict[str, Usage]:
        return {
            id: usage
            for id, family in self._families.items()
            if (usage := family.usage(self._project))
        }

    @cached_property
    def _players(self) -> set[PurePosixPath]:
        """The programs that could play: they do something, and they read their input."""
        project, idle = self._project, set[PurePosixPath]()
        for id, usage in self._usages.items():
            family = self._families[id]
            code = family.code(project)
            reading = usage.users_of(file for file in code if family.reads_input(project, file))
            running = usage.users_of(file for file in code if family.runs(project, file, True))
            idle |= {
                file
                for file in code
                if file not in reading or not (file in running or family.runs(project, file, False))
            }
        programs = self._programs - idle
        return {file for file in programs if not self._family(file).is_test(project, file)}
