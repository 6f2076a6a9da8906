"""Builds a Python bot: finds what is sure to stop it from starting, and writes its bytecode.

It runs none of the bot's code. Only imports that always happen are judged, so an optional import,
or a training script left beside the bot, is no reason to reject it.
"""

import ast
import os
import py_compile
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from arena.languages.python.inside import start
else:
    import start

FOLDER = Path.cwd()
# Code that mentions one of these can make any import work.
IMPORT_MACHINERY = ("sys.path", "sys.modules", "sys.meta_path", "__path__", "site.addsitedir")


class Import(NamedTuple):
    module: str
    line: int
    required: bool = True
    """False for the `b` of `from a import b`, which need not be a module."""


class Checker:
    def __init__(self) -> None:
        self.seen: set[Path] = set()
        self.missing: list[str] = []
        self.steers_imports = False

    def check(self, path: Path, package: str, is_entry: bool = False) -> None:
        if path in self.seen:
            return
        self.seen.add(path)
        tree = parse(path)
        self.steers_imports |= any(map(steers_imports, ast.walk(tree)))
        for module, line, required in certain_imports(tree.body, package, is_entry):
            if (absent := self.follow(module)) and required:
                self.missing.append(f"{name_of(path)}, line {line}: No module named {absent!r}.")

    def follow(self, module: str) -> str | None:
        """Check the bot's own files on the way to `module`, and return what is not there."""
        parts = module.split(".")
        if parts[0] in (*sys.builtin_module_names, "__main__"):
            return None
        folders: Sequence[str] = sys.path
        for depth, part in enumerate(parts, 1):
            name = ".".join(parts[:depth])
            if (spec := PathFinder.find_spec(part, folders)) is None:
                return name
            folders = locations(spec, folders)
            path = Path(spec.origin or folders[0])
            if not path.is_relative_to(FOLDER) and parts[0] != "arena":
                break  # a library may make up its submodules as it runs
            if path.suffix == ".py" and path.is_relative_to(FOLDER):
                self.check(path, name if folders else name.rpartition(".")[0])
        return None


def locations(spec: ModuleSpec, searched: Sequence[str]) -> list[str]:
    if spec.origin is None:  # a folder with no __init__.py, which would look itself up again
        return [str(path) for folder in searched if (path := Path(folder, spec.name)).is_dir()]
    return list(spec.submodule_search_locations or ())


def parse(path: Path) -> ast.Module:
    try:
        code = path.read_bytes()
        compile(code, name_of(path), "exec")  # some errors pass the parser
        return ast.parse(code)
    except SyntaxError as error:
        where = f"{name_of(path)}, line {error.lineno}" if error.lineno else name_of(path)
        quoted = f"\n    {error.text.strip()[:200]}" if error.text else ""
        sys.exit(f"{where}: {type(error).__name__}: {error.msg}{quoted}")
    except (ValueError, RecursionError, MemoryError) as error:
        reason = str(error) or "it is nested too deeply"
        sys.exit(f"{name_of(path)}: Python cannot compile it: {reason}.")


def certain_imports(body: list[ast.stmt], package: str, is_entry: bool) -> Iterator[Import]:
    for node in body:
        match node:
            case ast.Import(names):
                yield from (Import(alias.name, node.lineno) for alias in names)
            case ast.ImportFrom(module, names, level) if package or not level:
                above = [package.rsplit(".", level - 1)[0]] if level else []
                base = ".".join(filter(None, [*above, module]))
                yield Import(base, node.lineno)
                yield from (Import(f"{base}.{alias.name}", node.lineno, False) for alias in names)
            case ast.If(test) if is_entry and ast.unparse(test) == "__name__ == '__main__'":
                yield from certain_imports(node.body, package, is_entry)


def steers_imports(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name(owner), name):
            return f"{owner}.{name}" in IMPORT_MACHINERY
        case ast.ImportFrom(owner, names):
            return any(f"{owner}.{alias.name}" in IMPORT_MACHINERY for alias in names)
        case ast.Name(name):
            return name in IMPORT_MACHINERY
    return False


def name_of(path: Path) -> str:
    return path.relative_to(FOLDER).as_posix()


def main(entry: str) -> None:
    warnings.simplefilter("ignore")
    sources = list(FOLDER.rglob("*.py"))
    own_path = sys.path[:]
    start.set_path(entry)
    checker = Checker()
    checker.check(FOLDER / os.path.normpath(entry), package="", is_entry=True)
    sys.path[:] = own_path
    if checker.missing and not checker.steers_imports:
        sys.exit(f"{checker.missing[0]} {start.what_bots_may_import()}")
    for path in sources:
        # By hash, since the files' times will change when the folder is packed and unpacked.
        with suppress(py_compile.PyCompileError, OSError):
            mode = py_compile.PycInvalidationMode.CHECKED_HASH
            py_compile.compile(str(path), dfile=name_of(path), doraise=True, invalidation_mode=mode)


if __name__ == "__main__":
    main(sys.argv[1])
