"""Which release this is. pyproject.toml sets it."""

from functools import cache
from importlib import metadata


@cache
def version() -> str:
    # A copy that was installed from a site has a label after the +, which is only for pip.
    return metadata.version("snowpit").partition("+")[0]
