"""Finds what a game's rules import that a bot in the sandbox would not have."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

from arena.games import Game
from arena.games.registry import package_of
from arena.languages.python import packages
from arena.languages.recipes import languages


def out_of_reach(rules: type[Game]) -> list[str]:
    """A warning for each import, followed from the rules and the encoding through their package."""
    files = {_module_of(name): file for name, file in packages.rules().items()}
    at_hand = {
        *sys.stdlib_module_names,
        *(packages.modules_of(languages()["python"].packages) or ()),
    }
    at_hand |= {name.partition(".")[0] for name in packages.with_the_rules()}
    waiting, seen, found = (
        [rules.__module__, f"{package_of(getattr(rules, 'id', ''))}.encoding"],
        set(),
        [],
    )
    while waiting:
        module = waiting.pop()
        if module in seen or module not in files or module.partition(".")[0] == "arena":
            continue
        seen.add(module)
        waiting.append(module.rpartition(".")[0])
        for line, imported, names in _imports(module, files[module]):
            waiting += [imported, *(f"{imported}.{name}" for name in names)]
            is_folder = any(each.startswith(f"{imported}.") for each in files)
            if not (imported in files or is_folder or imported.partition(".")[0] in at_hand):
                found.append(
                    f"{module}, line {line}, imports {imported}, which bots do not have. The game "
                    "can be played, but a Python bot that imports its rules will fail."
                )
    return sorted(found)


def _module_of(file: Path) -> str:
    names = [*file.parent.parts, file.name.partition(".")[0]]
    is_code = file.suffix in (".py", ".so", ".pyd")
    return ".".join(names).removesuffix(".__init__") if is_code else ""


def _imports(module: str, file: Path) -> Iterator[tuple[int, str, list[str]]]:
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    nodes: list[ast.AST] = [ast.parse(file.read_bytes())] if file.suffix == ".py" else []
    while nodes:
        match nodes.pop():
            case ast.Import(names) as node:
                yield from ((node.lineno, alias.name, []) for alias in names)
            case ast.ImportFrom(name, names, level) as node:
                imported = resolve_name("." * level + (name or ""), package)
                yield node.lineno, imported, [alias.name for alias in names]
            case ast.If(test, _, otherwise) if ast.unparse(test).endswith("TYPE_CHECKING"):
                nodes += otherwise
            case other:
                nodes += ast.iter_child_nodes(other)
