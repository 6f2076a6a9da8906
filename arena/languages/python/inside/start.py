"""Runs a bot as `python bot.py` or `python -m` would, with the game rules for site-packages.

Every start of every bot pays for this file's imports, so it does without pathlib and runpy.
"""
# ruff: noqa: PTH100, PTH110, PTH118, PTH120, PTH123

import marshal
import os
import site
import sys
from types import ModuleType, TracebackType

LIBRARY = os.path.dirname(os.path.abspath(__file__))
FOLDER = os.path.abspath(os.curdir)
PLAN = ".bot"
"""Written by the build, if the bot is to start otherwise than as a plain script."""
_SYSTEM = sys.path[1:]


def beside(entry: str) -> list[str]:
    """The folders that a script imports from."""
    return [os.path.dirname(entry), os.curdir]


def path_with(first: list[str], last: list[str]) -> list[str]:
    own_first, own_last = (map(os.path.abspath, folders) for folders in (first, last))
    return list(dict.fromkeys([*own_first, os.path.join(LIBRARY, "rules"), *_SYSTEM, *own_last]))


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


def name_the_folder(alias: str) -> None:
    """Make the bot's own folder a package, inside empty ones if its name has dots."""
    from importlib.machinery import ModuleSpec
    from importlib.util import module_from_spec, spec_from_file_location

    parts = alias.split(".")
    for depth, part in enumerate(parts, 1):
        name, is_last = ".".join(parts[:depth]), depth == len(parts)
        init = os.path.join(FOLDER, "__init__.py")
        spec = spec_from_file_location(name, init) if is_last and os.path.exists(init) else None
        spec = spec or ModuleSpec(name, None)
        spec.submodule_search_locations = [FOLDER] if is_last else []
        sys.modules[name] = package = module_from_spec(spec)
        if depth > 1:
            setattr(sys.modules[name.rpartition(".")[0]], part, package)
        if spec.origin and spec.loader:
            spec.loader.exec_module(package)


def run(entry: str, first: list[str], last: list[str], package: str, alias: str, call: str) -> None:
    sys.path[:] = path_with(first, last)
    site.setquit()  # `exit()` and `quit()` come with the site module's start-up, which -S skips
    sys.excepthook = report
    sys.argv = [entry]
    with open(entry, "rb") as file:
        code = compile(file.read(), os.path.abspath(entry), "exec")
    bot = ModuleType("__main__")
    bot.__file__ = code.co_filename
    sys.modules["__main__"] = bot
    if alias:
        name_the_folder(alias)
    if package:
        bot.__package__ = package
        __import__(package)
    exec(code, vars(bot))
    if call:
        sys.exit(eval(call, vars(bot))())


def plan_for(entry: str) -> tuple[list[str], list[str], str, str, str]:
    try:
        with open(PLAN, "rb") as file:
            return marshal.load(file)  # type: ignore[no-any-return]
    except FileNotFoundError:
        return beside(entry), [], "", "", ""


if __name__ == "__main__":
    run(sys.argv[1], *plan_for(sys.argv[1]))
