"""JavaScript: plain folders, and npm's packages."""

import re
from pathlib import PurePosixPath

from arena.languages.families.family import Family
from arena.languages.project import Project, resolve
from arena.languages.sources import bare_code
from arena.languages.usage import Usage

_ENDINGS = ("", ".js", ".mjs", ".cjs", "/index.js")
_IMPORTED = re.compile(r"""\b(?:require|import|from)[\s(]{0,20}+["'`]([^"'`\n]{1,200}+)""")
_NODE = re.compile(r"\bnode(?:mon)?\s([^&|;]{1,400})")
_NO_CALL = re.compile(
    r"\b(?:function[\s*]*+\w*+|require|async|new (?:Map|Set|\w{1,10}Array)|Object\.\w++)\s*+\("
)
_CALL = re.compile(r"[\w$\])]\s*+\(|\b(?:try|do|new|await)\b")
_MISSING = re.compile(r"Cannot find (?:module|package) '([^'\n]{1,300})'")


class JavaScript(Family):
    tests = ("*.test.*", "*.spec.*", "test.*js", "__tests__/", "__mocks__/", "spec/")
    tooling = ("*.config.*js", "*.conf.js", ".*rc.*js", "gulpfile.*", "Gruntfile.*", ".pnp.*")
    disposable = ("node_modules/", ".yarn/")
    output = (*disposable, "dist/", "build/", "out/", "coverage/")
    input = re.compile(
        r"stdin|readline|/fd/0|fd:\s*+0|(?:read|Stream|Sync)\s*+\(\s*+0|\beval\b|\bWorker\b"
        r"""|\b(?:require|import)\s*+\(\s*+(?:[^"']|["'][^"'\n]{0,200}+["']\s*+\+)"""
    )
    frameworks = re.compile(r"node:test|\b(?:describe|it|test)\(|vitest|mocha")

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        """By `npm start`, or else `bin`, or else `main`, which may be only a library."""
        found = []
        for manifest in self.manifests(project, "package.json"):
            package = project.table(manifest)
            start = str(project.table(manifest, "scripts").get("start"))
            programs = package.get("bin")
            for names in (
                [word.strip("\"'") for line in _NODE.findall(start) for word in _script(line)],
                list(programs.values()) if isinstance(programs, dict) else [programs],
                [package.get("main")],
            ):
                if files := [
                    file for name in names[:20] if (file := _find(project, manifest, name))
                ]:
                    found += files
                    break
        return found

    def usage(self, project: Project) -> Usage:
        def names(file: PurePosixPath) -> list[str]:
            return [file.stem, file.parent.name, "", ".."] if file.stem == "index" else [file.stem]

        def mentions(file: PurePosixPath) -> list[str]:
            paths = map(PurePosixPath, _IMPORTED.findall(project.read(file)))
            return [name for path in paths for name in (path.stem, path.name)]

        return Usage(self.code(project), names, mentions)

    def reads_input(self, project: Project, file: PurePosixPath) -> bool:
        """A package that came with it may do the reading."""
        imported = _IMPORTED.findall(project.read(file))[:100]
        homes = (folder / "node_modules" for folder in file.parents)
        with_packages = [home for home in homes if home in project.folders][:2]
        return super().reads_input(project, file) or any(
            home / _package(name) in project.folders
            for home in with_packages
            for name in imported
            if not name.startswith(".")
        )

    def runs(self, project: Project, file: PurePosixPath, imported: bool) -> bool:
        text = project.read(file)
        if imported and "require.main" in text:
            return False
        outermost, depth = [], 0
        for piece in re.split("([{}])", bare_code(text)):
            depth += {"{": 1, "}": -1}.get(piece, 0)
            if depth <= 0:
                outermost.append(piece)
        code = "".join(outermost).replace("})", ")")
        return depth != 0 or not text.count("export") or bool(_CALL.search(_NO_CALL.sub(" ", code)))

    def explain(self, project: Project, entry: PurePosixPath, output: str) -> str | None:
        if not (missing := _MISSING.search(output)):
            return None
        if missing[1].startswith((".", "/")) or missing[1].endswith(".js"):
            return "On Linux a file's name must match in case, and `import` needs its extension."
        package = _package(missing[1])
        wanting = [
            f"{manifest} asks for {package}, but nothing is installed. "
            for manifest in self.manifests(project, "package.json")
            if any(
                package in project.table(manifest, k) for k in ("dependencies", "devDependencies")
            )
        ]
        return (
            f"{''.join(wanting[:1])}Neither Node nor the upload has {package}. Run `npm install "
            "--omit=dev` and upload node_modules too, or bundle the bot into one file. A "
            "node_modules that has links, or passes the limits on an upload, is left out."
        )


def _script(arguments: str) -> list[str]:
    """The words after `node` that may be its script, less options and the modules they load."""
    words = arguments.split()
    loads = ("-r", "--require", "--import", "--loader")
    pairs = zip(["", *words], words, strict=False)
    return [word for before, word in pairs if before not in loads and word[0] != "-"][:1]


def _find(project: Project, manifest: PurePosixPath, name: object) -> PurePosixPath | None:
    if not isinstance(name, str):
        return None
    guesses = (resolve(manifest.parent, name[:500] + ending) for ending in _ENDINGS)
    return next((file for file in guesses if file in project and file.suffix in _ENDINGS), None)


def _package(imported: str) -> str:
    return "/".join(imported.split("/")[: 2 if imported.startswith("@") else 1])


FAMILY = JavaScript
