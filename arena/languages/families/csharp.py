"""C#: loose files, a .NET project, or a solution. `drivers.inside.csharp` builds them."""

import re
from functools import cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from arena.languages import drivers
from arena.languages.dotnet import outline
from arena.languages.dotnet.csproj import Csproj, Files
from arena.languages.families.family import Family, Words, argument
from arena.languages.project import Project, matches
from sandbox import Program, Sandbox

if TYPE_CHECKING:
    from arena.languages.recipes import Language

_IMPLICIT_USINGS = (
    *("System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http"),
    *("System.Threading", "System.Threading.Tasks"),
)
_MOST_PROJECTS = 30
_UNKNOWN_NAME = re.compile(r"error CS(?:0246|0234|0103)")
_NO_FILE = re.compile(r"(?:File|Directory)NotFoundException")
# The compiler would split its option at a comma, and has no way to write a quote.
_FIT_FOR_AN_OPTION = re.compile(r'[^,"\\\x00-\x1f]{1,500}')


class CSharp(Family):
    tests = ("*.Tests/", "*.Test/", "*UnitTests/", "*Tests.cs")
    disposable = ("bin/Debug/", "bin/Release/", "obj/Debug/", "obj/Release/")
    tooling = ("AssemblyInfo.cs",)
    output = ("bin/", "obj/")
    placeholders = ("options",)
    frameworks = re.compile(r"Xunit|NUnit|TUnit|UnitTesting|\[(?:Fact|Theory|Test\w{0,10})\b")

    def __init__(self, language: "Language") -> None:
        super().__init__(language)
        self._starts = cache(self._find_start)
        self._homes = cache(self._find_homes)

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        return self._starts(project, file) is not None

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        entries = []
        for file in self.manifests(project, "*.csproj"):
            if (csproj := Csproj(project, file)).is_a_program:
                wanted = csproj.setting("StartupObject")
                entries += [
                    each
                    for each in sorted(self._files_of(project, csproj))
                    if self.can_start(project, each) and wanted in ("", self._starts(project, each))
                ]
        return entries

    def drive(self, compiler: Program, entry: PurePosixPath, sandbox: Sandbox) -> Program:
        return drivers.driven("csharp", compiler, entry, sandbox, drivers.library())

    def fill(self, placeholder: str, project: Project, entry: PurePosixPath) -> Words:
        csprojs = _projects_of(project, entry)
        if placeholder == "options":
            return self._options(project, entry, csprojs)
        if csprojs:
            files = {file for csproj in csprojs for file in self._files_of(project, csproj)}
        else:
            files = {file for file in _code(project) if not self.is_aside(file)}
        # Only one file of a program may have top-level statements.
        helpers = (file for file in files - {entry} if self._starts(project, file) != "")
        return [argument(file) for file in (entry, *sorted(helpers))]

    def explain(self, project: Project, entry: PurePosixPath, output: str) -> str | None:
        csprojs = _projects_of(project, entry)
        wanted = sorted({name for each in csprojs for name in each.dependencies()})
        if wanted and _UNKNOWN_NAME.search(output):
            return (
                f"The project depends on {', '.join(wanted[:10])}, and no NuGet package or .dll is "
                "loaded here. Use .NET's own libraries, such as System.Text.Json, or put a "
                "package's .cs files in the project."
            )
        if csprojs and csprojs[0].folder.parts and _NO_FILE.search(output):
            return f"Its paths start from the project's folder, {csprojs[0].folder}."
        return None

    def _find_start(self, project: Project, file: PurePosixPath) -> str | None:
        """The class that has Main, or no name for top-level statements."""
        text = "" if matches(file, self.output) else project.read(file)
        return "" if outline.has_top_level_statements(text) else outline.main_class(text)

    def _options(self, project: Project, entry: PurePosixPath, csprojs: list[Csproj]) -> Words:
        options = [f"-using:{name}" for name in _usings(project, csprojs)]
        options.append(f"-folder:{csprojs[0].folder if csprojs else PurePosixPath()}")
        if main := self._starts(project, entry):
            options.append(f"-main:{main[:500]}")
        resources = {
            name: file for each in csprojs for name, file in each.resources(project).items()
        }
        return options + [
            f"-resource:{argument(file)},{name}"
            for name, file in resources.items()
            if _FIT_FOR_AN_OPTION.fullmatch(f"{file}{name}")
        ]

    def _files_of(self, project: Project, csproj: Csproj) -> Files:
        """All in its folder but for other projects, and whatever it adds or takes away."""
        homes = self._homes(project)
        own = {
            file
            for file, home in homes.items()
            if home == csproj.folder and not self.is_test(project, file)
        }
        return csproj.chosen("Compile", homes, set() if csproj.lists_its_code else own)

    def _find_homes(self, project: Project) -> dict[PurePosixPath, PurePosixPath | None]:
        """The folder of the nearest project above each file that a person wrote."""
        folders = {file.parent for file in project.named("*.csproj")}
        return {
            file: next((each for each in file.parents if each in folders), None)
            for file in _code(project)
            if not matches(file, self.output + self.tooling)
        }


def _code(project: Project) -> list[PurePosixPath]:
    return [file for file in project.files if file.suffix.lower() == ".cs"]


def _projects_of(project: Project, entry: PurePosixPath) -> list[Csproj]:
    """The project nearest above the entry point, and then all that it refers to."""
    above = [file for file in project.named("*.csproj") if file.parent in entry.parents]
    waiting = [file for file in above if file.parent == above[-1].parent]
    found: dict[PurePosixPath, Csproj] = {}
    while waiting and len(found) < _MOST_PROJECTS:
        if (file := waiting.pop()) in project and file not in found:
            found[file] = Csproj(project, file)
            waiting += found[file].references()
    return list(found.values())


def _usings(project: Project, csprojs: list[Csproj]) -> list[str]:
    """Loose files get the implicit ones. An older project does not: its own names may clash."""
    props = [Csproj(project, file) for file in project.named("Directory.Build.props")[:1]]
    settings = {each.setting("ImplicitUsings").lower() for each in csprojs + props}
    implicit = _IMPLICIT_USINGS if not csprojs or settings & {"enable", "true"} else ()
    added = (name for each in csprojs + props for name in each.usings())
    return list(dict.fromkeys([*implicit, *added]))


FAMILY = CSharp
