"""Follows a Python bot's imports through its own files, without running any of them."""

import ast
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import NamedTuple

FOLDER = Path.cwd()
# Code that mentions one of these can make any import work.
IMPORT_MACHINERY = ("sys.path", "sys.modules", "sys.meta_path", "__path__", "site.addsitedir")


class Unreadable(Exception):
    """A file that Python cannot compile."""


class Import(NamedTuple):
    module: str
    line: int
    required: bool = True
    """False for the `b` of `from a import b`, which need not be a module."""


class Checker:
    """What becomes of a bot's imports on one `path`. `alias` names its folder as a package."""

    def __init__(self, path: Sequence[str], alias: str) -> None:
        self.path, self.alias = path, alias
        self.seen: set[Path] = set()
        self.unreadable: list[str] = []
        self.missing: list[str] = []
        self.homeless: list[str] = []
        """Relative imports that lead out of every package."""
        self.doubts = 0
        """How many imports would fail inside functions, which may never be called."""
        self.steers_imports = False

    def failures(self) -> list[str]:
        """What is sure to stop the bot from starting."""
        return self.unreadable + self.homeless + ([] if self.steers_imports else self.missing)

    def check(self, path: Path, package: str, is_entry: bool = False) -> None:
        if path in self.seen:
            return
        self.seen.add(path)
        try:
            tree = parse(path)
        except Unreadable as error:
            self.unreadable.append(str(error))
            return
        self.steers_imports |= any(map(steers_imports, ast.walk(tree)))
        finds_its_package = any(map(sets_package, ast.walk(tree)))
        for module, line, required in certain_imports(tree.body, package, is_entry):
            where = f"{name_of(path)}, line {line}"
            if module.startswith("."):
                if not finds_its_package:
                    self.homeless.append(
                        f"{where}: A relative import leads out of the bot's files."
                    )
            elif (absent := self.follow(module)) and required:
                self.missing.append(f"{where}: No module named {absent!r}.")
        for function in ast.walk(tree):
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                for module, _, required in certain_imports(function.body, package, False):
                    if module.startswith("."):
                        self.doubts += not finds_its_package
                    elif required and not self.steers_imports:
                        self.doubts += bool(self.follow(module, checking=False))

    def follow(self, module: str, checking: bool = True) -> str | None:
        """Check the bot's own files on the way to `module`, and return what is not there."""
        parts = module.split(".")
        if parts[0] in (*sys.builtin_module_names, "__main__"):
            return None
        folders = self.path
        for depth, part in enumerate(parts, 1):
            name = ".".join(parts[:depth])
            if f"{self.alias}.".startswith(f"{name}."):
                folders = [str(FOLDER)]
                if checking and name == self.alias and (FOLDER / "__init__.py").is_file():
                    self.check(FOLDER / "__init__.py", name)
                continue
            if (spec := PathFinder.find_spec(part, folders)) is None:
                return name
            folders = locations(spec, folders)
            path = Path(spec.origin or folders[0])
            if not path.is_relative_to(FOLDER) and parts[0] != "arena":
                break  # a library may make up its submodules as it runs
            if checking and path.suffix == ".py" and path.is_relative_to(FOLDER):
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
        raise Unreadable(f"{where}: {type(error).__name__}: {error.msg}{quoted}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        reason = str(error) or "it is nested too deeply"
        raise Unreadable(f"{name_of(path)}: Python cannot compile it: {reason}.") from None


def certain_imports(body: list[ast.stmt], package: str, is_entry: bool) -> Iterator[Import]:
    """A relative import that leads out of `package` is given as "."."""
    for node in body:
        match node:
            case ast.Import(names):
                yield from (Import(alias.name, node.lineno) for alias in names)
            case ast.ImportFrom(level=level) if level > package.count(".") + bool(package):
                yield Import(".", node.lineno)
            case ast.ImportFrom(module, names, level):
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


def sets_package(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "__package__" and type(node.ctx) is ast.Store


def name_of(path: Path) -> str:
    return path.relative_to(FOLDER).as_posix()
