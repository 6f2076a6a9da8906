"""Reads our recipes, and the operator's."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec

from arena.languages.families import family_class
from sandbox import SandboxError

ONNX = "onnxruntime"
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_PLACEHOLDERS = (
    *("entry", "sources", "class", "executable", "baseline"),
    *("memory_mb", "heap_mb", "scratch", "python", "library"),
)
_NEWER = ("rust", "go", "csharp", "typescript")
_WHOLE_RECIPE = {"title", "suffixes", "entries", "version", "run", "sample"}


class RecipeError(SandboxError):
    """The operator's file of languages is wrong, which is no bot's doing. It says where."""


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    suffixes: tuple[str, ...]
    entries: tuple[str, ...]
    """The usual names of the entry point, the likeliest first."""
    version: tuple[str, ...]
    """A command that prints the version of the tools."""
    run: tuple[str, ...]
    sample: str
    """A program that prints 42."""
    build: tuple[str, ...] = ()
    family: str = ""
    """The module in `families` that knows its projects."""
    newer: bool = False
    """Whether its files have been accepted as mere data beside a bot. They must not displace it."""
    install: str = ""
    """How to get its tools, for `snowpit doctor`."""
    reads: tuple[str, ...] = ()
    """Patterns for what the tools read, besides the system's shared libraries."""
    build_reads: tuple[str, ...] = ()
    environment: dict[str, str] = {}
    out_of_memory: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    """For Python: the distributions that bots may import."""

    def __post_init__(self) -> None:
        for key in ("suffixes", "entries", "version", "run"):
            if not getattr(self, key):
                raise ValueError(f"`{key}` is empty")
        for suffix in self.suffixes:
            if not suffix.startswith(".") or suffix != suffix.lower():
                raise ValueError(f"the suffix {suffix!r} must be in lower case, with its dot")
        known = (*_PLACEHOLDERS, *family_class(self.family).placeholders)
        for name in PLACEHOLDER.findall(" ".join((*self.version, *self.build, *self.run))):
            if name not in known:
                raise ValueError(f"{{{name}}} is not one of {', '.join(known)}")


_stand_ins: list[Mapping[str, Language]] = []


def languages() -> Mapping[str, Language]:
    """Every language by its id: ours, and those in the file that $SNOWPIT_LANGUAGES names.

    The first to claim a suffix has it, so our newer languages come after the operator's.
    """
    if _stand_ins:
        return _stand_ins[-1]
    with_onnx = os.environ.get("SNOWPIT_ONNX", "").lower() in ("1", "true", "yes", "on")
    return _load(os.environ.get("SNOWPIT_LANGUAGES", ""), with_onnx)


@contextmanager
def standing_in(others: Mapping[str, Language]) -> Iterator[None]:
    """Have this whole process go by other languages, such as a site's."""
    _stand_ins.append(others)
    try:
        yield
    finally:
        _stand_ins.pop()


@cache
def _load(operators_file: str, with_onnx: bool) -> Mapping[str, Language]:
    tables = _read(Path(__file__).with_name("recipes.toml"))
    tables = {id: table | {"newer": id in _NEWER} for id, table in tables.items()}
    if with_onnx:
        tables["python"]["packages"].append(ONNX)
    for id, table in (_read(Path(operators_file)) if operators_file else {}).items():
        if not isinstance(table, dict):
            raise RecipeError(f"{operators_file}: put `{id}` under a heading such as [python].")
        # A whole recipe for one of our newer languages may have been written before ours was.
        if tables.get(id, {}).get("newer") and table.keys() >= _WHOLE_RECIPE:
            del tables[id]
        ours = tables.get(id, {})
        tables[id] = ours | table
        if isinstance(table.get("packages"), list):
            tables[id]["packages"] = ours.get("packages", []) + table["packages"]
    found = {}
    for id, table in tables.items():
        try:
            found[id] = msgspec.convert(table | {"id": id}, Language)
        except msgspec.ValidationError as error:
            raise RecipeError(f"{operators_file}, [{id}]: {error}.") from None
    return MappingProxyType(dict(sorted(found.items(), key=lambda item: item[1].newer)))


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise RecipeError(f"Cannot read the languages in {path}: {error.strerror}.") from None
    except ValueError as error:
        raise RecipeError(f"{path} is not valid TOML: {error}.") from None
