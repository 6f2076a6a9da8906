"""The Python names in the table of docs/contributing.md, and the shapes of the games' messages."""

import ast
import dataclasses
import inspect
import re
from functools import reduce
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from textwrap import dedent
from typing import get_args, get_type_hints

from arena.games import find_game, game_ids
from arena.learning import env
from arena.schemas import schemas
from tests.released.surface.shapes import given

MANUAL = Path(__file__).resolve().parents[3] / "docs/contributing.md"
OURS = ("arena", "sandbox", "snowpit")


def public_names():
    """Each module in the table, with its names. GAME stands for every built-in game."""
    table = MANUAL.read_text().partition("| module | names |\n|---|---|\n")[2].partition("\n\n")[0]
    listed = {}
    for row in table.splitlines():
        module, *names = re.findall(r"`([\w.]+)`", row)
        for game in built_in_games():
            listed.setdefault(module.replace("GAME", game.replace("-", "_")), set()).update(names)
    return listed


def built_in_games():
    return [game for game in game_ids() if _is_ours(find_game(game))]


def facts():
    for module, names in public_names().items():
        yield from _module_facts(module, names)
    for name in _attributes(type(env("avalanche").unwrapped)):
        yield f"python arena.learning.env().unwrapped.{name}"
    for game in map(find_game, built_in_games()):
        yield from (f"game {game.id} has variant {variant}" for variant in game.variants)
        yield from (f"game {game.id} seats {players}" for players in game.table_sizes)
        for message, schema in schemas(game).items():
            yield from given(f"game {game.id} {message}", schema, schema)


def _module_facts(name, names):
    """What is missing gives no facts, so that the comparison can say all that has gone."""
    try:
        module = import_module(name)
    except ModuleNotFoundError:
        return
    yield f"python {name}"
    for path in names:
        try:
            value = reduce(getattr, path.split("."), module)
        except AttributeError:
            continue
        yield from _value_facts(f"python {name}.{path}", value)


def _value_facts(subject, value):
    yield subject
    if inspect.isroutine(value):
        yield from _parameter_facts(subject, value)
        yield from _record_facts(f"{subject}()", get_type_hints(value).get("return"))
    elif isinstance(value, int | str | tuple):
        yield f"{subject} is {value!r}"
    elif inspect.isclass(value) and _is_ours(value) and not issubclass(value, dict):
        yield from _class_facts(subject, value)


def _class_facts(subject, cls):
    for base in cls.__mro__[1:]:
        if issubclass(base, Exception):
            yield f"{subject} is caught as {base.__name__}"
    is_protocol = getattr(cls, "_is_protocol", False)
    if not is_protocol and (inspect.isfunction(cls.__init__) or _fields(cls)):
        yield from _parameter_facts(subject, cls)
    yield from _record_facts(subject, cls)
    for name in _attributes(cls):
        if inspect.isroutine(member := getattr(cls, name, None)):
            yield from _value_facts(f"{subject}.{name}", member)
        else:
            yield f"{subject}.{name}"
    to_write = _attributes(cls) if is_protocol else _left_to_subclasses(cls)
    yield from (f"{subject} requires a subclass to define {name}" for name in to_write)


def _left_to_subclasses(cls):
    if not inspect.isabstract(cls):
        return set()
    declared = {name for name, kind in get_type_hints(cls).items() if "ClassVar" in str(kind)}
    return cls.__abstractmethods__ | {name for name in declared if not hasattr(cls, name)}


def _parameter_facts(subject, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for number, parameter in enumerate(parameters, 1):
        name = parameter.name
        match parameter.kind:
            case Parameter.VAR_POSITIONAL:
                yield f"{subject} takes any more arguments"
                continue
            case Parameter.VAR_KEYWORD:
                yield f"{subject} takes any more names"
                continue
            case Parameter.POSITIONAL_ONLY:
                name = f"argument {number}"
                yield f"{subject} takes {name}"
            case Parameter.POSITIONAL_OR_KEYWORD:
                yield f"{subject} takes {name} as argument {number}"
                yield f"{subject} takes {name} by name"
            case Parameter.KEYWORD_ONLY:
                yield f"{subject} takes {name} by name"
        if parameter.default is Parameter.empty:
            yield f"{subject} requires {name}"


def _record_facts(subject, kind, within=()):
    """The fields of a record, or of those in a list or an iterator, and of theirs in turn."""
    for argument in get_args(kind):
        yield from _record_facts(f"{subject}[]", argument, within)
    if kind in within or not (fields := _fields(kind)):
        return
    if issubclass(kind, tuple):
        yield f"{subject} unpacks as {', '.join(fields)}"
    hints = get_type_hints(kind)
    for name in fields:
        yield f"{subject}.{name}"
        yield from _record_facts(f"{subject}.{name}", hints.get(name), (*within, kind))


def _fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return getattr(kind, "_fields", None) or getattr(kind, "__struct_fields__", None)


def _attributes(cls):
    """Those of the class, and those that its methods give an instance."""
    names = set()
    for base in filter(_is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        names |= {
            node.attr
            for node in ast.walk(ast.parse(dedent(inspect.getsource(base))))
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if ast.unparse(node.value) == "self"
        }
    return {name for name in names if not name.startswith("_")}


def _is_ours(cls):
    return cls.__module__.partition(".")[0] in OURS
