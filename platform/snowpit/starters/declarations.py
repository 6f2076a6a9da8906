"""A game's view as types of TypeScript and Go, so that an editor knows its fields."""

import json
import re
from typing import Any

from arena.games import Game
from arena.schemas import schemas

Schema = dict[str, Any]

_TYPESCRIPT = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}
_GO = {"integer": "int", "number": "float64", "string": "string", "boolean": "bool"}


def in_typescript(game: type[Game]) -> str:
    """`View`, `Event` and the types that they are made of."""
    both = schemas(game)
    named = _named("View", both["view"]) | _named("Event", both["event"])
    return "\n\n".join(f"export type {name} = {_typescript(each)};" for name, each in named.items())


def in_go(game: type[Game]) -> str:
    """`View` and the types that it is made of."""
    named = _named("View", schemas(game)["view"])
    return "\n\n".join(f"type {name} {_go(each)}" for name, each in named.items())


def _named(name: str, schema: Schema) -> dict[str, Schema]:
    parts = {_type_name(each): part for each, part in schema["$defs"].items()}
    return {name: schema} | parts


def _type_name(reference: str) -> str:
    """Clear of the names that the starters use themselves."""
    name = re.sub(r"\W", "_", reference.rpartition("/")[2])
    return f"Game{name}" if name in ("Message", "Start", "Turn", "End") else name


def _typescript(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            return _type_name(reference)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices}:
            return " | ".join(map(_typescript, choices))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_typescript, items))}]"
        case {"type": "array"}:
            item = _typescript(schema.get("items", {}))
            return f"({item})[]" if "|" in item else f"{item}[]"
        case {"properties": fields}:
            lines = (
                f"  {name if name.isidentifier() else json.dumps(name)}"
                f"{'' if name in schema.get('required', ()) else '?'}: {_typescript(field)};\n"
                for name, field in fields.items()
            )
            return f"{{\n{''.join(lines)}}}"
        case {"type": "object"}:
            return f"Record<string, {_typescript(schema.get('additionalProperties', {}))}>"
        case {"type": "null"}:
            return "null"
    return _TYPESCRIPT.get(schema.get("type", ""), "any")


def _go(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            return _type_name(reference)
        case {"enum": values} if all(isinstance(value, str) for value in values):
            return "string"
        case {"anyOf": [kind, {"type": "null"}] | [{"type": "null"}, kind]}:
            return (
                f"*{inner}" if not (inner := _go(kind)).startswith(("[", "map[", "any")) else inner
            )
        case {"prefixItems": items}:
            kinds = set(map(_go, items))
            return f"[{len(items)}]{kinds.pop() if len(kinds) == 1 else 'any'}"
        case {"type": "array"}:
            return f"[]{_go(schema.get('items', {}))}"
        case {"properties": fields} if all(re.fullmatch(r"[a-z]\w*", name) for name in fields):
            return _struct({name: _go(field) for name, field in fields.items()})
        case {"type": "object"}:
            return f"map[string]{_go(schema.get('additionalProperties', {}))}"
    return _GO.get(schema.get("type", ""), "any")


def _struct(fields: dict[str, str]) -> str:
    """Laid out as gofmt would."""
    names = {key: key.title().replace("_", "") for key in fields}
    left, middle = (max(map(len, each.values()), default=0) for each in (names, fields))
    lines = (f'\t{names[key]:{left}} {fields[key]:{middle}} `json:"{key}"`\n' for key in fields)
    return f"struct {{\n{''.join(lines)}}}"
