"""What is published about a game: the JSON Schemas of its messages, and its rules page.

These are apart from `arena.games`, which bots import and which therefore needs no msgspec.
"""

import inspect
import sys
from importlib.resources import files
from types import UnionType
from typing import Any, Union, get_args, get_origin

import msgspec

from arena import parts
from arena.games import Game
from arena.games.registry import is_openspiel

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schemas(game: type[Game]) -> dict[str, dict[str, Any]]:
    """A schema for `view` and one for an `event`. Both allow fields that they do not name."""
    return {
        "view": _schema(f"{game.title}: view", game.view_type),
        "event": _schema(f"{game.title}: event", game.event_type),
    }


def alternatives(kind: Any) -> tuple[Any, ...]:
    """The members of a union, which msgspec can take only one by one if they are TypedDicts."""
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def rules_page(game: type[Game]) -> str:
    """Markdown: the `rules.md` in the game's folder or package, or else its title and docstring."""
    file = parts.path(game, "rules.md")
    own = file.read_text(encoding="utf-8-sig") if file else None
    if is_openspiel(game.id):
        from arena.games.openspiel.catalog import game_class  # late, since it needs the extra
        from arena.games.openspiel.page import page_of

        return page_of(game_class(game.id), own)
    if own is not None:
        return own
    package = sys.modules[game.__module__].__package__
    if package and (page := files(package) / "rules.md").is_file():
        return page.read_text(encoding="utf-8-sig")
    return f"# {game.title}\n\n{inspect.cleandoc(game.__doc__ or 'This game has no rules page.')}\n"


def _schema(title: str, kind: Any) -> dict[str, Any]:
    shapes, definitions = msgspec.json.schema_components(alternatives(kind))
    body = shapes[0] if len(shapes) == 1 else {"anyOf": list(shapes)}
    return {"$schema": DIALECT, "title": title, **body, "$defs": definitions}
