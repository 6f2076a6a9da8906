"""Starter bots. Each language's folder holds its files, with {{names}} to be filled in."""

import sys
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

from arena import parts
from arena.games import Game
from arena.games.traits import can_sample
from arena.schemas import rules_page
from snowpit.starters.declarations import in_go, in_typescript

Language = Literal["python", "javascript", "c", "cpp", "java", "rust", "go", "csharp", "typescript"]

_CPP_HEADERS = files("arena") / "ports" / "include"
_SAMPLE = "    turn.sample()   a whole game that fits the view: try moves in it with `apply`\n"


def starter(game: type[Game], language: Language) -> dict[str, str]:
    """The text of each file, by its path."""
    fillings = {"{{id}}": game.id, "{{title}}": game.title, "{{view}}": _view_import(game)}
    fillings |= {"{{go}}": in_go(game), "{{typescript}}": in_typescript(game)}
    fillings["{{sample}}"] = _SAMPLE if can_sample(game) else ""
    texts = {}
    for path, file in _files_of(game, language).items():
        text = file.read_text(encoding="utf-8")
        for name, filling in fillings.items():
            text = text.replace(name, filling)
        texts[path.removesuffix(".txt")] = text
    return texts | {"RULES.md": rules_page(game)}


def _files_of(game: type[Game], language: Language) -> dict[str, Traversable]:
    found = dict(_files_in(files(__name__) / language))
    found["bot.toml"] = files(__name__) / "bot.toml"
    if language == "cpp":
        found["json.hpp"] = _CPP_HEADERS / "json.hpp"
    if language == "cpp" and (rules := parts.path(game, parts.CPP_RULES)):
        found.update(_files_in(files(__name__) / "cpp-with-rules"))
        found |= {"kit.hpp": _CPP_HEADERS / "kit.hpp", parts.CPP_RULES: rules}
    return found


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _files_in(each, f"{prefix}{each.name}/")
        else:
            yield prefix + each.name, each


def _view_import(game: type[Game]) -> str:
    """An organiser's own game need not have a type for its view."""
    package = sys.modules[game.__module__].__package__
    if package and getattr(sys.modules[package], "View", None) is game.view_type:
        return f"from {package} import View"
    return "from arena.games import Json as View"
