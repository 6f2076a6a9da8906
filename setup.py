"""The one thing pyproject.toml cannot say: the C extension is welcome, but not required."""

from setuptools import Extension, setup

setup(
    ext_modules=[
        # The stable ABI lets one build serve a bot's Python too, whichever version that is.
        Extension("arena.melds._fast", ["arena/melds/_fast.c"], optional=True, py_limited_api=True)
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
