"""Reads a Cargo project: its packages, what each depends on, and which features are on."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from .tools import Failed, above, read

MANIFEST = "Cargo.toml"
Table = dict[str, Any]


@dataclass(frozen=True)
class Dependency:
    name: str
    package: "Package | None"
    """None if it is not in the upload."""
    features: tuple[str, ...]
    optional: bool


class Package:
    def __init__(self, manifest: Path) -> None:
        self.manifest, self.folder = manifest, manifest.parent
        self._table = _table(manifest)
        roots = [each for each in above(manifest, MANIFEST) if "workspace" in _table(each)]
        self._root = roots[0] if roots else manifest
        self._shared: Table = _table(self._root).get("workspace", {})
        self.name: str = self.field("name")
        self.edition: str = self.field("edition", "2015")
        self.features: set[str] = set()
        self.needed: dict[str, Dependency] = {}
        """By the name that its manifest gives each, once `enable` has been called."""
        self._wishes: set[tuple[str, str]] = set()

    def field(self, key: str, default: Any = "") -> Any:
        value = self._table["package"].get(key, default)
        return self._shared["package"][key] if isinstance(value, dict) else value

    @property
    def library(self) -> Path | None:
        file: Path = self.folder / self._table.get("lib", {}).get("path", "src/lib.rs")
        return file if file.is_file() else None

    @property
    def crate(self) -> str:
        """What code calls its library."""
        return crate_name(self._table.get("lib", {}).get("name", self.name))

    @property
    def is_macro(self) -> bool:
        return any(self._table.get("lib", {}).get(key) for key in ("proc-macro", "proc_macro"))

    @property
    def build_script(self) -> Path | None:
        named = self.field("build", True)
        file: Path = self.folder / (named if isinstance(named, str) else "build.rs")
        return file if named and file.is_file() else None

    def program(self, file: Path) -> Table:
        """The `[[bin]]` table of this file, or the one that Cargo would infer."""
        name = file.parent.name if file.name == "main.rs" else file.stem
        name = self.name if file == self.folder / "src/main.rs" else name
        for table in self._table.get("bin", []):
            path = table.get("path")
            if self.folder / path == file if path else table["name"] == name:
                return dict(table)
        return {"name": name}

    def enable(self, *features: str) -> None:
        """Turn on these features, what it always depends on, and all that follows from those."""
        for alias, dependency in self._dependencies.items():
            if not dependency.optional:
                self._need(alias)
        defined = self._table.get("features", {})
        for feature in features:
            alias, slash, theirs = feature.removeprefix("dep:").partition("/")
            if slash:
                self._wishes.add((alias.removesuffix("?"), theirs))
                self.enable(*([alias] if alias in self._dependencies else []))
            elif feature in defined:
                if feature not in self.features:
                    self.features.add(feature)
                    self.enable(*defined[feature])
            elif alias in self._dependencies:
                self._need(alias)
                if feature == alias and self._dependencies[alias].optional:
                    self.features.add(feature)
        self._pass_on_wishes()

    def _need(self, alias: str) -> None:
        if alias not in self.needed:
            dependency = self.needed[alias] = self._dependencies[alias]
            if dependency.package:
                dependency.package.enable(*dependency.features)

    def _pass_on_wishes(self) -> None:
        """`rand?/std` waits until something else has asked for `rand`."""
        ripe = {(alias, feature) for alias, feature in self._wishes if alias in self.needed}
        self._wishes -= ripe
        for alias, feature in ripe:
            if package := self.needed[alias].package:
                package.enable(feature)

    @cached_property
    def _dependencies(self) -> dict[str, Dependency]:
        # Those for other systems too: one that does not build matters only if it is used.
        tables = (*self._table.get("target", {}).values(), self._table)
        return {
            alias: self._dependency(alias, _spelt_out(written))
            for table in tables
            for alias, written in table.get("dependencies", {}).items()
        }

    def _dependency(self, alias: str, written: Table) -> Dependency:
        features, folder = written.get("features", []), self.folder
        if written.get("workspace"):
            shared = _spelt_out(self._shared["dependencies"][alias])
            features, folder = [*features, *shared.get("features", [])], self._root.parent
            written = written | shared
        if written.get("default-features", written.get("default_features", True)):
            features = [*features, "default"]
        name = written.get("package", alias)
        if "path" in written:
            found = _package_in(Path(os.path.normpath(folder / written["path"])))
        else:
            found = next(_copies_of(name, written.get("version", "")), None)
        return Dependency(name, found, tuple(features), written.get("optional", False))


def package_of(file: Path) -> Package | None:
    return next(filter(None, map(_package_in, file.parents)), None)


def crate_name(name: str) -> str:
    return re.sub(r"\W", "_", name)


@cache
def _package_in(folder: Path) -> Package | None:
    manifest = folder / MANIFEST
    inside = not folder.is_absolute() and ".." not in folder.parts
    has_one = inside and manifest.is_file() and "package" in _table(manifest)
    return Package(manifest) if has_one else None


def _copies_of(name: str, wanted: str) -> Iterator[Package]:
    """Crates that `cargo vendor` or the author copied in, in a version that Cargo would take."""
    series = re.match(r"[\^=~ ]*((?:0\.)*\d+)", wanted)
    for manifest in _manifests():
        if re.fullmatch(rf"{re.escape(name)}(-\d.*)?", manifest.parent.name):
            package = _package_in(manifest.parent)
            if package and (
                not series or f"{package.field('version')}.".startswith(f"{series[1]}.")
            ):
                yield package


@cache
def _manifests() -> list[Path]:
    return sorted(Path().rglob(MANIFEST))


def _spelt_out(dependency: str | Table) -> Table:
    return {"version": dependency} if isinstance(dependency, str) else dependency


@cache
def _table(manifest: Path) -> Table:
    try:
        return tomllib.loads(read(manifest))
    except ValueError as error:
        raise Failed(f"{manifest.as_posix()} is not valid TOML: {error}.") from None
