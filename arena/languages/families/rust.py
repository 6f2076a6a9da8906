"""Cargo's projects. `drivers.inside.rust` builds them."""

import platform
import re
from functools import cache
from pathlib import Path, PurePosixPath

from arena.languages import drivers
from arena.languages.families.family import Family, Words
from arena.languages.project import Project, resolve
from sandbox import Program, Sandbox

_MAIN = re.compile(r"\bfn\s++main\s*+\(")


class Rust(Family):
    tests = ("benches/", "fuzz/")
    tooling = ("build.rs", "xtask/")
    disposable = ("target/debug/", "target/release/", "target/doc/", "target/package/")
    output = disposable
    placeholders = ("cpu",)

    def is_aside(self, file: PurePosixPath) -> bool:
        return super().is_aside(file) or "vendor" in file.parts

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        return bool(_MAIN.search(re.sub(r"//.*", "", project.read(file))))

    def is_test(self, project: Project, file: PurePosixPath) -> bool:
        return file.name == "build.rs"

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        manifests = self.manifests(project, "Cargo.toml")
        if not manifests:
            return []
        defaults = project.table(manifests[0], "workspace").get("default-members")
        if isinstance(defaults, list):
            members = {resolve(manifests[0].parent, str(member)) for member in defaults}
            manifests = [each for each in manifests if each.parent in members] or manifests
        programs = [each for manifest in manifests for each in _programs(project, manifest)]
        return [file for name, file in programs if name == "bot"] or [file for _, file in programs]

    def fill(self, placeholder: str, project: Project, entry: PurePosixPath) -> Words:
        if placeholder == "cpu":
            return ["x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic"]
        return super().fill(placeholder, project, entry)

    def real_tool(self, found: Path) -> Path:
        return _behind_rustup(found) if found.stem == "rustc" else found

    def drive(self, compiler: Program, entry: PurePosixPath, sandbox: Sandbox) -> Program:
        return drivers.driven("rust", compiler, entry, sandbox, drivers.library())


def _programs(project: Project, manifest: PurePosixPath) -> list[tuple[str, PurePosixPath]]:
    """The name and file of the package's default program, or of all if it has no such one."""
    package, source = project.table(manifest, "package"), manifest.parent / "src"
    if not package:
        return []
    own_name = str(package.get("name"))
    found = {own_name: source / "main.rs"}
    for file in project.files:
        if file.parent == source / "bin" and file.suffix == ".rs":
            found[file.stem] = file
        elif file.name == "main.rs" and file.parent.parent == source / "bin":
            found[file.parent.name] = file
    tables = project.table(manifest).get("bin")
    for table in tables if isinstance(tables, list) else []:
        if isinstance(table, dict) and "path" in table:
            found[str(table.get("name"))] = resolve(manifest.parent, str(table["path"]))
    found = {name: file for name, file in found.items() if file in project}
    for name in (str(package.get("default-run")), "bot", own_name):
        if name in found:
            return [(name, found[name])]
    return list(found.items())


@cache
def _behind_rustup(rustc: Path) -> Path:
    return drivers.behind_shim(rustc, "--print", "sysroot")


FAMILY = Rust
