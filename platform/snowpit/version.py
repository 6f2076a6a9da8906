"""Which release this is. pyproject.toml sets it."""

from functools import cache
from importlib import metadata


@cache
def version() -> str:
    return metadata.version("snowpit")
