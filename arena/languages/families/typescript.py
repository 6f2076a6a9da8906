"""npm's projects in TypeScript. `drivers.inside.typescript` builds them."""

import re
from pathlib import Path, PurePosixPath

from arena.languages import drivers
from arena.languages.families.javascript import JavaScript
from arena.languages.project import Project, matches, resolve
from sandbox import Program, Sandbox

_ASIDE = ("test.*ts", "*.bench.*", "*.config.*ts", "*.d.ts", "*.d.mts", "*.d.cts")
_SCRIPT = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.[cm]?[jt]s\b")


class TypeScript(JavaScript):
    def is_aside(self, file: PurePosixPath) -> bool:
        return super().is_aside(file) or matches(file, _ASIDE)

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        return not file.stem.endswith(".d")

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        for manifest in self.manifests(project, "package.json"):
            scripts, package = project.table(manifest, "scripts"), project.table(manifest)
            for said in (
                scripts.get("start"),
                *map(package.get, ("bin", "main")),
                scripts.get("dev"),
            ):
                for named in _SCRIPT.findall(str(said))[:8]:
                    if found := self._source_of(resolve(manifest.parent, named), project):
                        return found
        return []

    def _source_of(self, named: PurePosixPath, project: Project) -> list[PurePosixPath]:
        """The file itself, or for dist/cli/play.js, src/cli/play.ts."""
        sources = [
            file
            for file in project.files
            if file.stem == named.stem and file.suffix in self.language.suffixes
        ]
        if named in sources:
            return [named]
        sources = [file for file in sources if not self.is_aside(file)]
        inner = named.parent.parts[1:]
        return [file for file in sources if inner in (file.parent.parts, file.parent.parts[1:])]

    def real_tool(self, found: Path) -> Path:
        """npm's `esbuild` may be a script, which starts a program from another package."""
        if found.stem != "esbuild":
            return found
        homes = (found.parents[1], found.parents[1] / "node_modules", *found.parents[2:3])
        homes += (found.parent / "node_modules/esbuild/node_modules",)
        patterns = ("@esbuild/*/bin/esbuild", "@esbuild/*/esbuild.exe")
        programs = (file for home in homes for pattern in patterns for file in home.glob(pattern))
        with found.open("rb") as file:
            is_script = file.read(2) == b"#!" or found.suffix.lower() == ".cmd"
        return next(programs, found).resolve() if is_script else found

    def drive(self, compiler: Program, entry: PurePosixPath, sandbox: Sandbox) -> Program:
        return drivers.driven("typescript", compiler, entry, sandbox, drivers.library())


FAMILY = TypeScript
