"""Builds a Cargo project with rustc alone, since Cargo would run the upload's scripts."""

import re
import shutil
import sys
from pathlib import Path

from .cargo import Dependency, Package, crate_name, package_of
from .tools import Failed, main, run, scratch

_EDITION_WITHOUT_CARGO = "2021"
_UNKNOWN_CRATE = re.compile(
    r"(?:unlinked crate|undeclared crate or module|missing crate|find crate for) `(\w+)`"
)
_DESCRIPTIONS = ("description", "homepage", "repository", "license", "rust-version")
_WAY_OUT = (
    "Nothing is downloaded here: use the standard library, or run `cargo vendor` and upload "
    "vendor/ too. That serves for crates that need no build script or procedural macro."
)


class Compiler:
    def __init__(self, command: list[str]) -> None:
        at = command.index("-o")
        self._output = command[at : at + 2]
        self._rustc = [*command[:at], *command[at + 2 :], "-L", f"dependency={scratch()}"]
        # Given a bare name, rustc starts its linker in a way that the sandbox refuses.
        if sys.platform == "linux" and (linker := shutil.which("cc") or shutil.which("gcc")):
            self._rustc.insert(1, f"-Clinker={linker}")
        self._libraries: dict[Package, Path | Failed] = {}

    def lone_program(self, entry: Path) -> None:
        flags = [f"--edition={_EDITION_WITHOUT_CARGO}", "--crate-name", "bot", *self._output]
        try:
            run([*self._rustc, *flags, _argument(entry)])
        except Failed as failure:
            if unknown := _UNKNOWN_CRATE.search(str(failure)):
                advice = f"If `{unknown[1]}` is a crate, it is not in the upload. {_WAY_OUT}"
                raise Failed(f"{advice}\n\n{failure}") from None
            raise

    def program(self, package: Package, entry: Path) -> None:
        table = package.program(entry)
        package.enable("default", *table.get("required-features", []))
        externs = self._externs(package)
        if package.library and package.library != entry:
            externs[package.crate] = self._library(package)
        flags = [f"--edition={table.get('edition', package.edition)}", *self._output]
        self._compile(package, entry, table["name"], flags, externs)

    def _library(self, package: Package) -> Path | Failed:
        if package not in self._libraries:
            self._libraries[package] = Failed(f"The crate `{package.name}` depends on itself.")
            self._libraries[package] = self._build_library(package, len(self._libraries))
        return self._libraries[package]

    def _build_library(self, package: Package, number: int) -> Path | Failed:
        if package.is_macro:
            return Failed(
                f"The crate `{package.name}` is a procedural macro, and no code of an upload is "
                "run to build it. Write out what the macro makes; `cargo expand` shows that."
            )
        if package.library is None:
            return Failed(f"The crate `{package.name}` has no src/lib.rs.")
        built = scratch() / f"lib{package.crate}-{number}.rlib"
        flags = [f"--edition={package.edition}", "--crate-type=rlib", f"-Cmetadata={number}"]
        try:
            flags += ["-o", str(built)]
            self._compile(package, package.library, package.crate, flags, self._externs(package))
        except Failed as failure:
            return failure
        return built

    def _externs(self, package: Package) -> dict[str, Path | Failed]:
        """Each dependency's library, or why there is none, by the name that code uses."""
        externs: dict[str, Path | Failed] = {}
        for alias, dependency in package.needed.items():
            if found := dependency.package:
                name = found.crate if alias == dependency.name else crate_name(alias)
                externs[name] = self._library(found)
            else:
                externs[crate_name(alias)] = _absent(dependency, package)
        return externs

    def _compile(
        self,
        package: Package,
        root: Path,
        name: str,
        flags: list[str],
        externs: dict[str, Path | Failed],
    ) -> None:
        command = [
            *(*self._rustc, *flags, "--crate-name", crate_name(name), _argument(root)),
            *(f'--cfg=feature="{feature}"' for feature in sorted(package.features)),
            *(f"--extern={each}={at}" for each, at in externs.items() if isinstance(at, Path)),
        ]
        try:
            run(command, _variables(package, name))
        except Failed as failure:
            raise _cause(failure, package, externs) from None


def _cause(failure: Failed, package: Package, externs: dict[str, Path | Failed]) -> Failed:
    """A dependency that could not be had matters only now, if the compiler has missed it."""
    missed = [
        str(reason)
        for name, reason in externs.items()
        if isinstance(reason, Failed) and re.search(rf"`{name}(`|::)", str(failure))
    ]
    if missed:
        return Failed("\n\n".join(dict.fromkeys(missed)))
    if script := package.build_script:
        return Failed(
            f"{script.as_posix()} was not run: no script of an upload is. If the code needs what "
            f"it writes, put that among the sources.\n\n{failure}"
        )
    return failure


def _absent(dependency: Dependency, package: Package) -> Failed:
    return Failed(
        f"{package.manifest.as_posix()} needs the crate `{dependency.name}`, which is not in the "
        f"upload. {_WAY_OUT} For a crate of your own, upload the folder that holds both."
    )


def _variables(package: Package, target: str) -> dict[str, str]:
    """What Cargo offers to `env!`."""
    version = package.field("version", "0.0.0")
    numbers, _, pre = version.partition("+")[0].partition("-")
    parts = zip(("MAJOR", "MINOR", "PATCH", "PRE"), (*numbers.split("."), pre), strict=False)
    # The bot will run somewhere else, and this path leads to its files both then and now.
    top = Path("/proc/self/cwd") if sys.platform == "linux" else Path.cwd()
    return {
        "CARGO_MANIFEST_DIR": str(top / package.folder),
        "CARGO_CRATE_NAME": crate_name(target),
        "CARGO_BIN_NAME": target,
        "CARGO_PKG_NAME": package.name,
        "CARGO_PKG_AUTHORS": ":".join(package.field("authors", [])),
        "CARGO_PKG_VERSION": version,
        **{f"CARGO_PKG_VERSION_{part}": number for part, number in parts},
        **{f"CARGO_PKG_{crate_name(key).upper()}": package.field(key) for key in _DESCRIPTIONS},
    }


def _argument(file: Path) -> str:
    """rustc's messages and panics repeat the name as it is given."""
    return f"./{file}" if str(file).startswith(("-", "@")) else str(file)


def build(entry: Path, command: list[str]) -> None:
    compiler = Compiler(command)
    try:
        if package := package_of(entry):
            compiler.program(package, entry)
        else:
            compiler.lone_program(entry)
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise Failed(
            f"A Cargo.toml is not as Cargo wants it, or its workspace is not in the upload "
            f"({error!r}). Run `cargo check` in the folder that you upload."
        ) from None


if __name__ == "__main__":
    main(build)
