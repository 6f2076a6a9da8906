"""Fits a Go module to a build with no network, by whichever version of Go is here."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .tools import above, read

Version = tuple[int, int]

_BLOCK_OR_LINE = re.compile(r"(?m)^[ \t]*(\w+)[ \t]*(?:\(([^)]*)\)|(.*))")
_KEPT = ("module", "go", "require", "replace", "use")
_IMPORTED = re.compile(r'(?m)^[ \t]*(?:import[ \t(]+)?(?:[\w.]+[ \t]+)?"([^"\s]+/[^"\s]+)"')
_MAIN = re.compile(r"(?m)^func\s+main\s*\(")
_LEFT_OUT = "//go:build ignore\n\npackage main\n"


def edits(entry: Path, here: Version) -> dict[Path, str]:
    """The text that some files should have while the bot is built."""
    unwanted = map(Path, os.environ["LEFT_OUT"].splitlines())  # by bot.toml
    changed = dict.fromkeys((*_other_programs(entry), *filter(Path.is_file, unwanted)), _LEFT_OUT)
    vendored = sorted(Path().rglob("vendor/modules.txt"))
    manifests = [*Path().rglob("go.mod"), *Path().rglob("go.work")]
    own = {rest for file in manifests for verb, rest in _directives(file) if verb == "module"}
    for file in manifests:
        changed[file] = _fitted(file, here, None if vendored else own)
    for file in vendored:
        changed[file] = re.sub(r"(?<=[#;] go )\S+", lambda at: _at_most(at[0], here), read(file))
    if not above(entry, "go.mod"):
        changed[Path("go.mod")] = f"module {_implied_name()}\ngo {here[0]}.{here[1]}\n"
    return changed


def version_in(text: str) -> Version | None:
    found = re.search(r"(\d{1,4})\.(\d{1,4})", text)
    return (int(found[1]), int(found[2])) if found else None


def wanted_version(entry: Path) -> Version | None:
    for file in above(entry, "go.mod")[:1]:
        return version_in(dict(_directives(file)).get("go", ""))
    return None


def _other_programs(entry: Path) -> list[Path]:
    """People keep old_bot.go beside bot.go, and `go run` each by name."""
    beside = (file for file in entry.parent.glob("*.go") if file != entry and file.is_file())
    return [file for file in beside if _MAIN.search(read(file))]


def _directives(file: Path) -> Iterator[tuple[str, str]]:
    for verb, block, line in _BLOCK_OR_LINE.findall(re.sub(r"//.*", "", read(file))):
        for rest in filter(None, map(str.strip, (block or line).splitlines())):
            yield verb, rest


def _fitted(file: Path, here: Version, at_hand: set[str] | None) -> str:
    """Without lines that an older Go cannot read, or modules that only tests and tools need."""
    directives = list(_directives(file))
    replaced = {
        rest.split()[0] for verb, rest in directives if verb == "replace" and "=> ." in rest
    }
    lines = []
    for verb, rest in directives:
        absent = at_hand is not None and rest.split()[0] not in at_hand | replaced
        if verb in _KEPT and not (verb == "require" and absent):
            lines.append(f"{verb} {_at_most(rest, here) if verb == 'go' else rest}\n")
    return "".join(lines)


def _at_most(written: str, here: Version) -> str:
    """`go mod init` writes its own version, whether or not the code needs one so new."""
    major, minor = min(version_in(written) or here, here)
    return f"{major}.{minor}"


def _implied_name() -> str:
    """With no go.mod, `import "mybot/engine"` and a folder engine/ show the module's name."""
    sources = [file for file in Path().rglob("*.go") if file.is_file()]
    folders = {file.parent.as_posix() for file in sources}
    for file in sorted(sources):
        for path in _IMPORTED.findall(read(file)):
            parts = path.split("/")
            for cut in range(1, len(parts)):
                name = "/".join(parts[:cut])
                if "/".join(parts[cut:]) in folders and not _is_standard(path):
                    return name
    return "bot"


def _is_standard(path: str) -> bool:
    return path.startswith(".") or Path(os.environ["GOROOT"], "src", path).is_dir()
