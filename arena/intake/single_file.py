"""Names a bot that is uploaded as one file, and tells its language if the name does not."""

import re
import sys
from pathlib import PurePosixPath

from arena.intake.names import language_by_suffix, quoted, respelt
from arena.languages import Language, languages
from arena.source import Rejected

# In order: C++ may look like C, and a comment in any of them like Python.
_TELLTALES = {
    "cpp": r"^#[ \t]*include[ \t]*<(?:\w+|bits/stdc\+\+\.h)>",
    "c": r"^#[ \t]*include[ \t]*<",
    "java": r"\bstatic void main ?\(",
    "javascript": r"\A#!.{0,40}node|\brequire\(['\"]|\bprocess\.stdin\b",
    "python": r"\A#!.{0,40}python|^import \w++[\w, ]{,200}+\r?$|^from [\w.]{1,200} import |^def \w",
}
_PUBLIC_CLASS = re.compile(r"^public (?:final |abstract )?class (\w{1,60})", re.MULTILINE)
_PLAIN_NAME = re.compile(r"\w[\w ().+-]{0,59}")


def name_for(uploaded_as: str, code: str) -> str:
    """The name to store the file under: its own if that works, so that errors use it."""
    path = respelt(PurePosixPath(re.split(r"[/\\]", uploaded_as)[-1].strip()))
    language = language_by_suffix(path)
    if language is None:
        language = _recognise(code, path)
        path = PurePosixPath(language.entries[0])
    usual = PurePosixPath(language.entries[0]).with_suffix(path.suffix)
    if language.id == "java" and (declared := _PUBLIC_CLASS.search(code)):
        return usual.with_stem(declared[1]).name  # javac insists
    hides_a_module = language.id == "python" and path.stem in (
        *sys.stdlib_module_names,
        *language.packages,
        "arena",
    )
    return (path if _PLAIN_NAME.fullmatch(path.stem) and not hides_a_module else usual).name


def _recognise(code: str, path: PurePosixPath) -> Language:
    for id, telltale in _TELLTALES.items():
        if re.search(telltale, code[: 1 << 16], re.MULTILINE):
            return languages()[id]
    known = ", ".join(f"{each.title} ({each.suffixes[0]})" for each in languages().values())
    raise Rejected(
        f"{quoted(path)} does not look like a program in a language that runs here. "
        f"Name it for one of these: {known}."
    )
