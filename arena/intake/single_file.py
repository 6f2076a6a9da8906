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
    "rust": r"^fn main ?\(",
    "go": r"^package main\b",
    "csharp": r"^using System\b|\bConsole\.ReadLine\(",
}
# Anything that might be a type, or that needs a bundler. To see too many of them does no harm.
_TYPESCRIPT = re.compile(
    r"\b(?:import|export|interface|enum|namespace|declare|abstract|implements|satisfies|as|await"
    r"|type \w++|private|public|protected|readonly)\b"
    r"|\b(?:let|const|var) \w++ ?:|[)\]}?] ?:|[\w)\]]!(?!=)|[\w (=]<[\w{\[(]|\([^(){}]{0,200}:"
    r"|: ?(?:string|number|boolean|any|unknown|[A-Z])|\bclass\b"
)
_PUBLIC_CLASS = re.compile(r"^public (?:final |abstract )?class (\w{1,60})", re.MULTILINE)
_PLAIN_NAME = re.compile(r"\w[\w ().+-]{0,59}")


def name_for(uploaded_as: str, code: str) -> str:
    """The name to store the file under: its own if that works, so that errors use it."""
    path = respelt(PurePosixPath(re.split(r"[/\\]", uploaded_as)[-1].strip()))
    language = language_by_suffix(path)
    if language is None or (language.family == "typescript" and _is_plain_javascript(code)):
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


def _is_plain_javascript(code: str) -> bool:
    """Such a `bot.ts` plays as JavaScript, even on a site that has no TypeScript."""
    return bool(re.search(_TELLTALES["javascript"], code[: 1 << 16])) and not _TYPESCRIPT.search(
        code
    )


def _recognise(code: str, path: PurePosixPath) -> Language:
    for id, telltale in _TELLTALES.items():
        if re.search(telltale, code[: 1 << 16], re.MULTILINE):
            return languages()[id]
    known = ", ".join(f"{each.title} ({each.suffixes[0]})" for each in languages().values())
    raise Rejected(
        f"{quoted(path)} does not look like a program in a language that runs here. "
        f"Name it for one of these: {known}."
    )
