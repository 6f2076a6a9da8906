"""Compiles the usual parts of Go's standard library, in a build that holds no bot."""

from pathlib import Path

from .go import CACHE, set_up
from .tools import main, run

# A bot that imports some other part compiles that for itself.
_USUAL = """
    bufio bytes cmp compress/gzip container/heap container/list context embed encoding/binary
    encoding/json errors flag fmt hash/fnv io log maps math math/bits math/rand math/rand/v2 os
    path/filepath regexp runtime/debug slices sort strconv strings sync time
"""


def build(_: Path, command: list[str]) -> None:
    go, at = command[0], command.index("-o")
    set_up(go, Path(CACHE))
    present = run([go, "list", "-e", "-f={{if not .Error}}{{.ImportPath}}{{end}}", *_USUAL.split()])
    run([*command[:at], *command[at + 2 :], *present.split()])


if __name__ == "__main__":
    main(build)
