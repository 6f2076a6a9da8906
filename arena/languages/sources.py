"""What a compiler needs to know about a bot's files."""

import re
from pathlib import Path, PurePosixPath

from arena.languages.recipes import Language
from arena.source import Rejected, Source

_COMMENT_OR_STRING = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?""", re.DOTALL
)
_C_MAIN = re.compile(r"\bint\s++main\s*+\(")
_C_INCLUDE = re.compile(r'#[ \t]*+include[ \t]*+"([^"\n]++)"')
_JAVA_PACKAGE = re.compile(r"\bpackage\s++(\w[\w.]*+)\s*+;")
_JAVA_OUTLINE = re.compile(r"[{}]|\b(?:class|record|enum|interface)\s++(\w++)|\bvoid\s++(main)\b")
_READ_AT_MOST = 1 << 20
_LONGEST_COMMAND = 1 << 19


def argument(name: str) -> str:
    """A file's name in a form that no tool takes for an option."""
    return f"./{name}"


def to_compile(source: Source, language: Language) -> list[str]:
    """The entry point and its helpers, less other programs and files that are #included."""
    helpers, included = [], set[str]()
    for path in sorted(source.folder.rglob("*")):
        if path.suffix.lower() in language.suffixes and path.is_file():
            text, name = _read(path), path.relative_to(source.folder).as_posix()
            included |= {PurePosixPath(each).name for each in _C_INCLUDE.findall(text)}
            if name != source.entry and not ("main" in text and _C_MAIN.search(_code(text))):
                helpers.append(name)
    names = [source.entry, *(name for name in helpers if PurePosixPath(name).name not in included)]
    if len("".join(names).encode(errors="replace")) > _LONGEST_COMMAND:
        raise Rejected("There are too many source files, or their names are too long, to compile.")
    return names


def main_class(source: Source) -> str:
    """The full name of the entry point's class that has `main`, whatever the file is called."""
    code = _code(_read(source.folder / source.entry))
    package = _JAVA_PACKAGE.search(code)
    name = outer = re.sub(r"\W", "_", PurePosixPath(source.entry).stem)
    depth = 0
    for found in _JAVA_OUTLINE.finditer(code):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[1] and depth == 0:
            outer = found[1]
        elif found[2] and depth == 1:
            name = outer
            break
    return f"{package[1]}.{name}" if package else name


def _read(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(_READ_AT_MOST)


def _code(text: str) -> str:
    return _COMMENT_OR_STRING.sub(" ", text)
