"""What a compiler needs to know about a bot's files."""

import re
from pathlib import PurePosixPath

from arena.languages.project import Project

_COMMENT_OR_STRING = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?""", re.DOTALL
)
_C_MAIN = re.compile(r"\bint\s++main\s*+\(")
_C_INCLUDE = re.compile(r'#[ \t]*+include[ \t]*+"([^"\n]++)"')
JAVA_PACKAGE = re.compile(r"\bpackage\s++(\w[\w.]*+)\s*+;")
_JAVA_OUTLINE = re.compile(r"[{}]|\b(?:class|record|enum|interface)\s++(\w++)|\bvoid\s++(main)\b")


def to_compile(
    project: Project, entry: PurePosixPath, suffixes: tuple[str, ...]
) -> list[PurePosixPath]:
    """The entry point and its helpers, less other programs and files that are #included."""
    helpers, included = [], set[str]()
    for file in project.files:
        if file.suffix.lower() in suffixes:
            text = project.read(file)
            included |= {PurePosixPath(each).name for each in _C_INCLUDE.findall(text)}
            if file != entry and not ("main" in text and _C_MAIN.search(bare_code(text))):
                helpers.append(file)
    return [entry, *(file for file in helpers if file.name not in included)]


def main_class(project: Project, entry: PurePosixPath) -> str:
    """The full name of the entry point's class that has `main`, whatever the file is called."""
    code = bare_code(project.read(entry))
    package = JAVA_PACKAGE.search(code)
    name = outer = re.sub(r"\W", "_", entry.stem)
    depth = 0
    for found in _JAVA_OUTLINE.finditer(code):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[1] and depth == 0:
            outer = found[1]
        elif found[2] and depth == 1:
            name = outer
            break
    return f"{package[1]}.{name}" if package else name


def bare_code(text: str) -> str:
    """Without its comments and strings, in a language that writes them as C does."""
    return _COMMENT_OR_STRING.sub(" ", text)
