"""Runs a bot as `python bot.py` would, but with the game rules in place of site-packages.

Every start of every bot pays for this file's imports, so it does without pathlib and runpy.
"""
# ruff: noqa: PTH100, PTH118, PTH120, PTH123

import os
import site
import sys
from types import ModuleType, TracebackType

LIBRARY = os.path.dirname(os.path.abspath(__file__))
FOLDER = os.path.abspath(os.curdir)


def set_path(entry: str) -> None:
    folders = dict.fromkeys([os.path.dirname(os.path.abspath(entry)), FOLDER])
    sys.path[:1] = [*folders, os.path.join(LIBRARY, "rules")]


def what_bots_may_import() -> str:
    with open(os.path.join(LIBRARY, "packages.txt"), encoding="utf-8") as file:
        names = ", ".join(["the standard library", *file.read().split()])
    return f"Bots may import {names} and the game rules."


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Print a traceback without this file's frames or this machine's folders."""
    import traceback

    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    text = "".join(traceback.format_exception(kind, error, trace))
    for folder in sorted(filter(os.path.isabs, sys.path), key=len, reverse=True):
        own = folder.startswith(FOLDER)
        text = text.replace(f'File "{FOLDER if own else folder}{os.sep}', 'File "')
    if isinstance(error, ModuleNotFoundError):
        text = f"{text.rstrip()}. {what_bots_may_import()}\n"
    sys.stderr.write(text)


def run(entry: str) -> None:
    set_path(entry)
    site.setquit()  # `exit()` and `quit()` come with the site module's start-up, which -S skips
    sys.excepthook = report
    sys.argv = [entry]
    with open(entry, "rb") as file:
        code = compile(file.read(), os.path.abspath(entry), "exec")
    bot = ModuleType("__main__")
    bot.__file__ = code.co_filename
    sys.modules["__main__"] = bot
    exec(code, vars(bot))


if __name__ == "__main__":
    run(sys.argv[1])
