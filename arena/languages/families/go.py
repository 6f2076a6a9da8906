"""Go's modules. `drivers.inside.go` builds them.

Since version 1.20 Go ships its standard library as source, and a build's cache starts empty. So we
compile the library once, with no bot's code in reach, and each build gets a copy of its own.
"""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from arena.languages import drivers
from arena.languages.families.family import Family
from arena.languages.project import Project
from sandbox import Cause, Ending, Limits, Program, Sandbox, SandboxError

_MAIN = re.compile(r"(?m)^func[ \t]++main[ \t]*+\(")
_IGNORED = re.compile(r"(?m)^// ?(?:go:|\+)build (?:ignore|tools)\b")
_LONGEST_VARIABLE = 30_000
_LIBRARY_LIMITS = Limits(memory_mb=2048, threads=128, scratch_mb=512)
_LIBRARY_SECONDS = 600


class Go(Family):
    tests = ("*_test.go", "testdata/")
    tooling = ("magefile.go", "magefiles/", "tools/", "scripts/")

    def is_aside(self, file: PurePosixPath) -> bool:
        return super().is_aside(file) or "vendor" in file.parts

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        code = project.read(file)
        return bool(_MAIN.search(code)) and not _IGNORED.search(code)

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        """Of several commands, the one called `bot`, or else the one named after the module."""
        names = ["bot"]
        for manifest in self.manifests(project, "go.mod")[:1]:
            names += re.findall(r"(?m)^module[ \t]++(\S++)", project.manifest(manifest))
        for name in (PurePosixPath(name).name for name in names[:2]):
            files = (file for file in project.named("*.go") if file.parent.name == name)
            own = (file for file in files if not self.is_aside(file))
            if programs := [file for file in own if self.can_start(project, file)]:
                return programs
        return []

    def real_tool(self, found: Path) -> Path:
        return _in_goroot(found) if found.stem == "go" else found

    def drive(self, compiler: Program, entry: PurePosixPath, sandbox: Sandbox) -> Program:
        def compile_library(folder: Path) -> None:
            alone = replace(compiler, folder=folder)
            program = drivers.driven("go_library", alone, entry, sandbox, drivers.library())
            result = sandbox.build(program, _LIBRARY_LIMITS, _LIBRARY_SECONDS)
            if result.ending != Ending(Cause.EXITED):
                raise SandboxError(
                    f"Go cannot compile its standard library ({result.ending.cause}): "
                    f"{result.output}"
                )

        tools = sandbox.image or Path(compiler.command[0]).stat().st_mtime_ns
        key = (tools, compiler.command, compiler.environment)
        library = drivers.library(key, compile_library)
        own = Project(compiler.folder)
        unwanted = (f for f in self.code(Project(compiler.folder, whole=True)) if f not in own)
        left_out = {"LEFT_OUT": "\n".join(map(str, unwanted))[:_LONGEST_VARIABLE]}
        told = replace(compiler, environment={**compiler.environment, **left_out})
        return drivers.driven("go", told, entry, sandbox, library)


@cache
def _in_goroot(go: Path) -> Path:
    return drivers.behind_shim(go, "env", "GOROOT")


FAMILY = Go
