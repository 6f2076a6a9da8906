"""Starter bots. Each language's folder holds its files, with {{names}} to be filled in."""

import sys
from importlib.resources import files
from typing import Literal

from arena.games import Game
from arena.schemas import rules_page

Language = Literal["python", "javascript", "c", "cpp", "java"]


def starter(game: type[Game], language: Language) -> dict[str, str]:
    """The text of each file, by name."""
    fillings = {"{{id}}": game.id, "{{title}}": game.title, "{{view}}": _view_import(game)}
    texts = {}
    for file in sorted((files(__name__) / language).iterdir(), key=lambda file: file.name):
        text = file.read_text(encoding="utf-8")
        for name, filling in fillings.items():
            text = text.replace(name, filling)
        texts[file.name.removesuffix(".txt")] = text
    return texts | {"RULES.md": rules_page(game)}


def _view_import(game: type[Game]) -> str:
    """An organiser's own game need not have a type for its view."""
    package = sys.modules[game.__module__].__package__
    if package and getattr(sys.modules[package], "View", None) is game.view_type:
        return f"from {package} import View"
    return "from arena.games import Json as View"
