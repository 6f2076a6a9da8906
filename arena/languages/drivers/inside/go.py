"""Runs `go build`, with a private copy of the compiled standard library for its cache."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import go_module
from .tools import Failed, above, main, run, scratch

CACHE = "go-cache"

_ABSENT = re.compile(
    r"(?:no required module provides package|cannot find module providing package"
    r"|cannot find package|missing go.sum entry for module providing package) \"?([^\s\";:]+)"
)
_CGO = re.compile(r'(?m)^import "C"')


def set_up(go: str, cache: Path) -> go_module.Version:
    """Set the variables for a build, and return Go's version."""
    # With no home, Go keeps no telemetry. The other two are meant for the bot.
    for name in ("HOME", "XDG_CONFIG_HOME", "AppData", "GOMEMLIMIT", "GOMAXPROCS"):
        os.environ.pop(name, None)
    os.environ.update(
        GOCACHE=str(cache.absolute()),
        GOPATH=str(scratch() / "path"),
        GOWORK="off",
        # A big machine would start more compilers than a build has memory and threads for.
        GOMAXPROCS=str(min(2, os.cpu_count() or 1)),
    )
    version, os.environ["GOROOT"] = run([go, "env", "GOVERSION", "GOROOT"]).splitlines()[-2:]
    if found := go_module.version_in(version):
        return found
    raise Failed(f"`go` does not tell its version: {version}")


def build(entry: Path, command: list[str]) -> None:
    cache = scratch() / CACHE
    _copy(Path(__file__).parents[1] / CACHE, cache)
    here = set_up(command[0], cache)
    wanted = go_module.wanted_version(entry)
    for workspace in above(entry, "go.work")[:1]:
        os.environ["GOWORK"] = str(workspace.absolute())
    at = command.index("-o") + 1
    command[at] = str(Path(command[at]).absolute())
    with _edited(go_module.edits(entry, here)):
        module = above(entry, "go.mod")[0].parent
        # Unlike -trimpath, this leaves the standard library as it was compiled.
        short_paths = f"-gcflags=./...='-trimpath={Path.cwd()}'"
        package = f"./{entry.parent.relative_to(module).as_posix()}"
        try:
            run([*command, short_paths, package], folder=module)
        except Failed as failure:
            said = re.sub(r"(?m)^(# .*|\s*go get .*)\n?|; to add it:", "", str(failure))
            raise Failed("\n".join([*_advice(said, here, wanted), said])) from None


def _copy(folder: Path, to: Path) -> None:
    """Without the modes, since the original may be read-only."""
    to.mkdir()
    for each in folder.iterdir():
        (_copy if each.is_dir() else shutil.copyfile)(each, to / each.name)


def _advice(said: str, here: go_module.Version, wanted: go_module.Version | None) -> Iterator[str]:
    if absent := dict.fromkeys(_ABSENT.findall(said)):
        yield (
            f"The upload lacks the package {', '.join(absent)}. Nothing is downloaded here: use "
            "the standard library, or run `go mod vendor` and upload vendor/ too."
        )
    elif any(_CGO.search(file.read_text("latin-1")) for file in Path().rglob("*.go")):
        yield 'Files with `import "C"` are left out, since cgo is off. Write those parts in Go.'
    elif not wanted or wanted > here:
        yield f"This is Go {here[0]}.{here[1]}, which lacks what later versions have added."


@contextmanager
def _edited(texts: dict[Path, str]) -> Iterator[None]:
    """The bot is stored as its author wrote it."""
    saved = {file: file.read_bytes() if file.exists() else None for file in texts}
    try:
        for file, text in texts.items():
            file.write_text(text, encoding="utf-8")
        yield
    finally:
        for file, contents in saved.items():
            if contents is None:
                file.unlink()
            else:
                file.write_bytes(contents)


if __name__ == "__main__":
    main(build)
