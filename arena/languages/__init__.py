"""The languages that bots are written in: how each is built and run.

    build(source, sandbox)
    process = sandbox.start(program(source, sandbox, limits), limits)

A language is a recipe in `recipes.toml`, and an operator's file may add to those. Its module in
`families` knows how its projects are laid out, and `commands` turns the two into a program for a
sandbox. Python alone needs more, since its bots may import our game rules and must import nothing
else of ours: see `python`.
"""

from arena.languages.building import BUILD_LIMITS, BUILD_SECONDS, build
from arena.languages.commands import program
from arena.languages.python.cache import check_lent
from arena.languages.python.packages import requirements
from arena.languages.recipes import Language, RecipeError, languages
from arena.languages.rejections import choice, with_advice, with_choice
from arena.languages.selftest import LanguageReport, self_test

__all__ = [
    "BUILD_LIMITS",
    "BUILD_SECONDS",
    "Language",
    "LanguageReport",
    "RecipeError",
    "build",
    "check_lent",
    "choice",
    "languages",
    "program",
    "requirements",
    "self_test",
    "with_advice",
    "with_choice",
]
