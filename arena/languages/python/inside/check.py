"""Builds a Python bot: settles how to start it, finds what is sure to stop it, and compiles it.

It runs none of the bot's code. Only imports that always happen are judged, so an optional import,
or a training script left beside the bot, is no reason to reject it. The bot starts as a script
unless its imports work only in a package, or only with more folders on the path.
"""

import ast
import marshal
import os
import py_compile
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from arena.languages.python.inside import imports, start
else:
    import imports
    import start

FOLDER = imports.FOLDER


class Plan(NamedTuple):
    """The arguments of `start.run`. Folders are relative, since a built bot is moved."""

    first: list[str]
    last: list[str]
    package: str = ""
    alias: str = ""
    call: str = ""


def checked(entry: Path, plan: Plan) -> imports.Checker:
    checker = imports.Checker(start.path_with(plan.first, plan.last), plan.alias)
    if plan.package and checker.follow(plan.package):
        checker.unreadable.append(f"{plan.package} cannot be the name of a package.")
    checker.check(entry, plan.package, is_entry=True)
    return checker


def settle(entry: Path, script: Plan) -> tuple[Plan, imports.Checker]:
    plain = checked(entry, script)
    if not plain.failures() and not plain.doubts:
        return script, plain
    plans = [script, *other_plans(entry, script, plain)]
    if not plain.failures():  # it may work as it is, so what it imports now must stay the same
        plans = [each._replace(first=script.first, last=each.first + each.last) for each in plans]
        plans[0] = script
    tried = [(plan, checked(entry, plan)) for plan in plans]
    if sound := [each for each in tried if not each[1].failures()]:
        return min(sound, key=lambda each: each[1].doubts)
    # The one that got furthest has the error that its author would see.
    return max(tried, key=lambda each: (not each[1].homeless, len(each[1].seen)))


def other_plans(entry: Path, script: Plan, plain: imports.Checker) -> Iterator[Plan]:
    """As `python -m` would start it from each folder above, or after `pip install -e .`."""
    above = list(entry.relative_to(FOLDER).parents)
    sources = [folder / "src" for folder in above if (folder / "src").is_dir()]
    last = [*script.last, *map(str, sources + above)]
    yield Plan(script.first, last)
    for root in above[1:]:
        package = above[0].relative_to(root).parts
        is_inside_one = (root / "__init__.py").is_file() and root != above[-1]
        if not is_inside_one and not is_taken(package[0]) and "." not in "".join(package):
            yield Plan([str(root)], last, ".".join(package))
    if "." not in "".join(above[0].parts):
        for alias in (*lost_names(plain), "__bot__"):
            yield Plan([], last, ".".join([alias, *above[0].parts]), alias)


def lost_names(plain: imports.Checker) -> list[str]:
    """What the bot's own folder may have been called: intake takes off the outermost folders."""
    own = {path.stem for path in FOLDER.iterdir() if path.is_dir() or path.suffix == ".py"}
    with suppress(OSError, imports.Unreadable):
        own |= defined_in(imports.parse(FOLDER / "__init__.py"))
    files = sorted(plain.seen | {path for path in FOLDER.glob("*.py") if is_short(path)})
    found: dict[str, None] = {}
    for path in files[:200]:
        with suppress(OSError, imports.Unreadable):
            for parts in (name.split(".") for name in dotted_names(imports.parse(path))):
                inner = [depth for depth in range(1, len(parts)) if parts[depth] in own]
                if inner and not is_taken(parts[0]):
                    found[".".join(parts[: inner[0]])] = None
    return list(found)[:5]


def is_short(path: Path) -> bool:
    """A long table that the bot never imports could take all the build's memory to parse."""
    return path.stat().st_size < 1 << 18


def dotted_names(tree: ast.Module) -> Iterator[str]:
    modules = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                modules |= {alias.name for alias in names}
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, 0):
                yield from (f"{module}.{alias.name}" for alias in names)
            case ast.Attribute(ast.Name(owner), name) if owner in modules:
                if (FOLDER / "__init__.py").is_file():
                    yield f"{owner}.{name}"


def defined_in(tree: ast.Module) -> set[str]:
    names = set()
    for node in tree.body:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                names.add(name)
            case ast.ImportFrom(_, imported):
                names |= {alias.asname or alias.name for alias in imported}
    return names


def is_taken(name: str) -> bool:
    """Whether a package of this name would hide one of the site's."""
    found = PathFinder.find_spec(name, start.path_with([], []))
    return bool(found) or name in sys.builtin_module_names


def starts_itself(tree: ast.Module, function: str) -> bool:
    """Whether it has an `if __name__ == "__main__"`, or calls the function as it is run."""
    for statement in tree.body:
        if isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test):
            return True
        if not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
                parts = (call.func, *call.args, *(keyword.value for keyword in call.keywords))
                if any(isinstance(part, ast.Name) and part.id == function for part in parts):
                    return True
    return False


def main(name: str, *options: str) -> None:
    warnings.simplefilter("ignore")
    given = [option.partition("=") for option in options]
    folders = [value for key, _, value in given if key == "--folder"]
    entry = FOLDER / os.path.normpath(name)
    script = Plan(start.beside(name), [])
    plan, checker = settle(entry, script._replace(last=folders))
    if failures := checker.failures():
        advice = f" {start.what_bots_may_import()}" if failures[0] in checker.missing else ""
        sys.exit(failures[0] + advice)
    for key, _, function in given:
        if key == "--call" and not starts_itself(imports.parse(entry), function):
            plan = plan._replace(call=function)
    if plan != script:
        Path(start.PLAN).write_bytes(marshal.dumps(tuple(plan)))
    for path in list(FOLDER.rglob("*.py")):
        # By hash, since the files' times will change when the folder is packed and unpacked.
        with suppress(py_compile.PyCompileError, OSError):
            mode = py_compile.PycInvalidationMode.CHECKED_HASH
            shown = imports.name_of(path)
            py_compile.compile(str(path), dfile=shown, doraise=True, invalidation_mode=mode)


if __name__ == "__main__":
    main(*sys.argv[1:])
