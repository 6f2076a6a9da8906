"""Finds the installed files that a Python bot may import."""

import importlib.util
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from arena.games import openspiel, registry
from arena.games.openspiel.drawn import drawn_ids
from arena.games.plugins import GROUP, parts_package
from arena.languages.recipes import ONNX, languages
from arena.parts import is_kept_from_bots
from sandbox import SandboxError

_ARENA = Path(__file__).resolve().parents[2]
_FOR_BOTS = ("__init__.py", "bot.py", "encodings", "games", "melds", "parts.py")
_OPENSPIEL = "open_spiel"


def requirements() -> list[str]:
    """The packages for the bots' image, for pip: at this machine's versions, where it has them."""
    pinned = []
    extras = (ONNX, _OPENSPIEL) if openspiel.is_installed() else (ONNX,)
    for name in dict.fromkeys((*languages()["python"].packages, *extras)):
        try:
            pinned.append(f"{name}=={metadata.version(name)}")
        except metadata.PackageNotFoundError:
            pinned.append(name)
    return pinned


def rules() -> dict[Path, Path]:
    """Each file of the games that bots may read, by its path under an import root."""
    trees = {f"arena/{name}": _ARENA / name for name in _FOR_BOTS}
    packages = [registry.package_of(game_id) for game_id in registry.BUILT_IN]
    packages += [*map(openspiel.package_of, drawn_ids()), f"{openspiel.__name__}.undrawn"]
    # From the metadata alone, so that a game that fails to load still has its house bot hidden.
    for game in metadata.entry_points(group=GROUP):
        packages.append(package := parts_package(game))
        if game.dist and game.module.partition(".")[0] != "arena":
            trees |= _top_level(game.dist) | _editable(game.module)
            trees |= _editable(package) if package else {}
    folders = [Path(*package.split(".")) for package in packages if package]
    files = {
        Path(name, file.relative_to(tree)): file
        for name, tree in trees.items()
        for file in (tree, *sorted(tree.rglob("*")))
        if file.is_file() and "__pycache__" not in file.parts
    }
    return {name: file for name, file in files.items() if not _is_kept_back(name, folders)}


def _editable(module: str) -> dict[str, Path]:
    """The module's top-level package. An editable install lists none of its code as its files."""
    package = module.partition(".")[0]
    spec = importlib.util.find_spec(package) if package != "arena" else None
    if spec is None or spec.origin is None:
        return {}
    path = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    return {path.name: path}


def _is_kept_back(file: Path, folders: Iterable[Path]) -> bool:
    """By the name up to its first dot, which covers greedy/, greedy.pyc and greedy.py.orig."""
    inside = (file.relative_to(folder) for folder in folders if folder in file.parents)
    return any(is_kept_from_bots(name.parts[0].partition(".")[0]) for name in inside)


def allowed(names: Iterable[str]) -> dict[str, Path]:
    """The named distributions and all that they require, likewise."""
    from packaging.requirements import Requirement  # slow to import, and rarely needed

    found: dict[str, Path] = {}
    waiting, seen = list(names), set()
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise SandboxError(
                f"Python bots may import {name}, but it is not installed: run `pip install {name}`."
            ) from None
        found |= _top_level(distribution)
        for needed in map(Requirement, distribution.requires or ()):
            if needed.marker is None or needed.marker.evaluate({"extra": ""}):
                waiting.append(needed.name)
    return found


def with_the_rules() -> dict[str, Path]:
    """OpenSpiel, which is its games' rules. They and its searches need none of its requirements."""
    try:
        return _top_level(metadata.distribution(_OPENSPIEL))
    except metadata.PackageNotFoundError:
        return {}


@cache
def modules_of(names: tuple[str, ...]) -> tuple[str, ...] | None:
    """What the named distributions let a bot import, or None if this machine lacks one of them."""
    try:
        found = {name.removesuffix(".py") for name in allowed(names)}
    except SandboxError:
        return None
    return tuple(sorted(filter(str.isidentifier, found)))


def _top_level(distribution: metadata.Distribution) -> dict[str, Path]:
    names = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}
    return {
        name: Path(str(distribution.locate_file(name)))
        for name in sorted(names)
        if not name.endswith(".pth") and not name.startswith("__editable__")
    }
