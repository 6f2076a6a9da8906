"""Finds the installed files that a Python bot may import."""

import importlib.util
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from arena.games.plugins import GROUP
from arena.languages.recipes import languages
from sandbox import SandboxError

_ARENA = Path(__file__).resolve().parents[2]
_FOR_BOTS = ("__init__.py", "bot.py", "encodings", "games", "melds")


def requirements() -> list[str]:
    """The packages that bots may import, for pip: at this machine's versions, where it has them."""
    pinned = []
    for name in languages()["python"].packages:
        try:
            pinned.append(f"{name}=={metadata.version(name)}")
        except metadata.PackageNotFoundError:
            pinned.append(name)
    return pinned


def rules() -> dict[str, Path]:
    """Our games and those of other distributions, by their path under an import root."""
    found = {f"arena/{name}": _ARENA / name for name in _FOR_BOTS}
    for entry_point in metadata.entry_points(group=GROUP):
        package = entry_point.module.partition(".")[0]
        if entry_point.dist is None or package == "arena":
            continue
        found |= _top_level(entry_point.dist)
        # An editable install lists none of its code among its files.
        if (spec := importlib.util.find_spec(package)) and spec.origin:
            origin = Path(spec.origin)
            path = origin.parent if spec.submodule_search_locations else origin
            found[path.name] = path
    return found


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


def _top_level(distribution: metadata.Distribution) -> dict[str, Path]:
    names = {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}
    return {
        name: Path(str(distribution.locate_file(name)))
        for name in sorted(names)
        if not name.endswith(".pth") and not name.startswith("__editable__")
    }
