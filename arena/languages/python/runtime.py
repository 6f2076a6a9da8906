"""Puts together the Python that a bot runs on."""

import os
import shutil
import site
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from arena.languages.python import cache, packages
from arena.languages.recipes import languages
from sandbox import Cause, Ending, Limits, Program, Sandbox, SandboxError, interpreter

_INSIDE = Path(__file__).with_name("inside")
_PACKAGES_IN_IMAGE = "/opt/python-packages"


@dataclass(frozen=True)
class Runtime:
    interpreter: str
    library: Path
    """The scripts that check and start a bot, and the rules in `rules/`."""
    environment: dict[str, str]
    reads: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()
    links: Path | None = None


_prepared: dict[tuple[str | None, tuple[str, ...]], Runtime] = {}


def prepare(sandbox: Sandbox) -> Runtime:
    names = languages()["python"].packages
    known = _prepared.get((sandbox.image, names))
    if known and all(cache.lend(folder) for folder in (known.library, known.links) if folder):
        return known
    bare = _on_this_machine(names) if sandbox.image is None else _in_image()
    runtime = _with_rules(bare, names, sandbox)
    _prepared[sandbox.image, names] = runtime
    return runtime


def _in_image() -> Runtime:
    return Runtime("python3", _INSIDE, {"PYTHONPATH": _PACKAGES_IN_IMAGE})


def _on_this_machine(names: tuple[str, ...]) -> Runtime:
    allowed = packages.with_the_rules() | packages.allowed(names)

    def link(folder: Path) -> None:
        for name, path in allowed.items():
            try:
                (folder / name).symlink_to(path, target_is_directory=path.is_dir())
            except OSError:  # Windows lets few users make links
                (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / name)

    links = cache.cached("packages", allowed, link)
    installed = [*site.getsitepackages([sys.base_prefix]), *site.getsitepackages()]
    return Runtime(
        str(interpreter.executable()),
        _INSIDE,
        {"PYTHONPATH": str(links)},
        reads=(*interpreter.files(), links, *allowed.values()),
        hidden=tuple(map(Path, dict.fromkeys(installed))),
        links=links,
    )


def _with_rules(bare: Runtime, names: tuple[str, ...], sandbox: Sandbox) -> Runtime:
    files = {Path(name): _INSIDE / name for name in ("check.py", "imports.py", "start.py")}
    files |= {"rules" / name: file for name, file in packages.rules().items()}

    def fill(folder: Path) -> None:
        for name, file in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)
        (folder / "packages.txt").write_text(" ".join(names), encoding="utf-8")
        _compile(folder, bare, sandbox)

    stamps = [
        (name, (status := file.stat()).st_size, status.st_mtime_ns) for name, file in files.items()
    ]
    key = (sandbox.image or (bare.interpreter, sys.version), names, stamps)
    return replace(bare, library=cache.cached("rules", key, fill))


def _compile(folder: Path, runtime: Runtime, sandbox: Sandbox) -> None:
    """By the interpreter that will load the bytecode, which in an image need not be ours."""
    compileall = ("-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", os.curdir)
    program = Program((runtime.interpreter, "-S", *compileall), folder, runtime.reads)
    result = sandbox.build(program, Limits(), seconds=120)
    if result.ending != Ending(Cause.EXITED):
        raise SandboxError(f"Python cannot compile the game rules for bots: {result.output}")
