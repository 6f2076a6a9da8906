"""Finds the optional parts in a game's folder, ours or an installed package's alike.

    greedy.py      house:greedy, and the effort of house:search
    greedy_v1.py   the same as they were at version 1, and so on, for events that began with them
    encoding.py    moves and observations as numbers
    choices.py     what a person is asked, and what to click
    table.py       the table as plain data, for a game with no drawing.js
    rules.hpp      the rules again, for bots in C++
    master.cpp     house:expert and house:master, compiled as _master, with master.toml
    gaps.toml      how far apart its house bots are rated
    notice.txt     a sentence or two for the top of its ladders
    static/        drawing.js, styles.css and emblem.svg

The registry says which package is a game's folder. Nothing is guessed from where its class lies,
since an organiser's package may use these names for other things.

Bots import this for the encoding, so it puts off every import that they do not need.
"""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from arena.games import Game, NoSuchGame
from arena.games.registry import package_of

if TYPE_CHECKING:
    from pathlib import Path

MODULES = {
    "encoding": ("moves", "observe"),
    "greedy": ("VERSION", "choose"),
    "choices": ("prompt", "choice"),
}
"""With the names that each must define."""

DRAWING, STYLES, EMBLEM = "static/drawing.js", "static/styles.css", "static/emblem.svg"
CPP_RULES, NOTICE = "rules.hpp", "notice.txt"
MASTER, MASTER_SOURCE, MASTER_SETTINGS = "_master", "master.cpp", "master.toml"

KEPT_FROM_BOTS = ("greedy", "choices", "table", "static", "master", "_master")


class BrokenPart(NoSuchGame):
    """A part is there, and cannot be used. Whatever needs it treats the game as unavailable."""

    def __init__(self, file: str, problem: str) -> None:
        super().__init__(file, problem)
        self.file, self.problem = file, problem

    def __str__(self) -> str:
        return f"{self.file} cannot be used: {self.problem}."


@cache
def module(game: type[Game], name: str) -> ModuleType | None:
    """One of `MODULES`, an old version of one, the table or the master. None if it is not there."""
    if (package := _package(game.id)) is None:
        return None
    wanted = f"{package.__name__}.{name}"
    try:
        part = import_module(wanted)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == wanted:
            return None
        problem = f"importing it raised {type(error).__name__}: {error}"
        raise broken(game, f"{name}.py", problem) from error
    if missing := [each for each in MODULES.get(_part_of(name), ()) if not hasattr(part, each)]:
        raise broken(game, f"{name}.py", f"it does not define {' or '.join(missing)}")
    return part


def path(game: type[Game], name: str) -> "Path | None":
    """A file or folder in the game's folder, or None if it is not there."""
    return path_by_id(game.id, name)


@cache
def path_by_id(game_id: str, name: str) -> "Path | None":
    """It needs no rules, so OpenSpiel's games keep their files when the extra is gone."""
    from pathlib import Path

    try:
        package = _package(game_id)
    except BrokenPart:  # Pages can do without files. `module` reports it when the game is played.
        return None
    candidates = (Path(folder, name) for folder in package.__path__) if package else ()
    return next((candidate for candidate in candidates if candidate.exists()), None)


def old_greedy(version: int) -> str:
    return f"greedy_v{version}"


def is_kept_from_bots(name: str) -> bool:
    return _part_of(name) in KEPT_FROM_BOTS


def _part_of(name: str) -> str:
    return "greedy" if name.startswith("greedy_v") and name[len("greedy_v") :].isdigit() else name


def broken(game: type[Game], name: str, problem: str) -> BrokenPart:
    return BrokenPart(f"{package_of(game.id)}/".replace(".", "/") + name, problem)


def _package(game_id: str) -> ModuleType | None:
    if (name := package_of(game_id)) is None:
        return None
    entry = f'The entry {game_id} = "{name}" under snowpit.parts'
    try:
        package = import_module(name)
    except (Exception, SystemExit) as error:
        raise BrokenPart(entry, f"importing it raised {type(error).__name__}: {error}") from error
    if not hasattr(package, "__path__"):
        raise BrokenPart(entry, "it must name a package, and names a lone module")
    return package
