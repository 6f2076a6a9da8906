"""A variant such as `rows=5,columns=6`, as OpenSpiel's parameters."""

from collections.abc import Mapping
from math import isfinite

from arena.games.game import NoSuchGame

Value = bool | int | float | str

STANDARD = "standard"
PLAYERS = "players"
_KINDS = {bool: "true or false", int: "a whole number", float: "a number"}


def settable(defaults: Mapping[str, object]) -> dict[str, Value]:
    """The size of the table is set as for any game, and a ladder must not read the site's files."""
    return {
        name: value
        for name, value in sorted(defaults.items())
        if isinstance(value, Value) and name != PLAYERS and "file" not in name.lower()
    }


def read_variant(variant: str, defaults: Mapping[str, Value], title: str) -> dict[str, Value]:
    if variant == STANDARD:
        return {}
    known = f"Its parameters: {write_variant(defaults)}." if defaults else "It has no parameters."
    chosen: dict[str, Value] = {}
    for setting in filter(str.strip, variant.split(",")):
        name, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise NoSuchGame(f"{title} has no variant {name!r:.40}. Write NAME=VALUE. {known}")
        if name not in defaults:
            raise NoSuchGame(f"{title} has no parameter {name!r:.40}. {known}")
        if name in chosen:
            raise NoSuchGame(f"The parameter {name} is given twice.")
        chosen[name] = _value(name, text, type(defaults[name]))
    return dict(sorted(chosen.items()))


def write_variant(parameters: Mapping[str, Value]) -> str:
    settings = (f"{name}={_text(value)}" for name, value in parameters.items())
    return ",".join(settings) or STANDARD


def _value(name: str, text: str, kind: type[Value]) -> Value:
    if kind is str:
        return text
    try:
        value = {"true": True, "false": False}[text.lower()] if kind is bool else kind(text)
        if isinstance(value, int | float) and abs(value) < 2**31 and isfinite(value):
            return value
    except (KeyError, ValueError):
        pass
    raise NoSuchGame(f"The parameter {name} must be {_KINDS[kind]}, and is {text!r:.40}.")


def _text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
