"""The one thing pyproject.toml cannot say: the C extension is welcome, but not required."""

from setuptools import Extension, setup

comparator = Extension(
    "arena.melds._fast",
    [f"arena/melds/{name}.c" for name in ("arguments", "climbing", "module", "shedding")],
    depends=["arena/melds/melds.h"],
    optional=True,
    # The stable ABI lets one build serve a bot's Python too, whichever version that is.
    py_limited_api=True,
)

setup(ext_modules=[comparator], options={"bdist_wheel": {"py_limited_api": "cp311"}})
