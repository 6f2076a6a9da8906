"""Source as a row of tokens, in any language that Pygments knows."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Name, Number, String
from pygments.util import ClassNotFound

_PIECES = re.compile(r"[^\W\d]\w*|\d\w*|\S")
# These come and go with layout and taste.
_STYLE = {"{", "}", ";", ",", "\\", "const", "final", "let", "var", "static", "private", "public"}
_IMPORTS = {"import", "from", "using", "use", "package"}
_LONGEST_WORD = 20
_AS_C_PLUS_PLUS = (".c", ".h", ".hh", ".hpp", ".hxx")


class Token(NamedTuple):
    text: str
    is_a_name: bool
    line: int


def tokens_of(path: str, source: str) -> Iterator[Token]:
    line, last_line, line_of_imports = 1, 0, 0
    quoted: list[str] = []
    kind: Any
    for kind, text in _lexer(PurePosixPath(path).suffix.lower()).get_tokens(source):
        if kind in String and kind not in String.Doc:
            quoted.append("" if kind in String.Affix else text)
        elif text.strip() and kind not in Comment and kind not in String:
            if text in _IMPORTS and line != last_line:
                line_of_imports = line
            if quoted and last_line != line_of_imports:
                yield Token(_as_literal("".join(quoted)), False, line)
            quoted.clear()
            last_line = line
            if line != line_of_imports:
                is_a_name = kind in Name and kind not in Name.Builtin
                yield from _pieces("0" if kind in Number else text, is_a_name, line)
            elif text == ";":  # code may follow on the same line
                line_of_imports = last_line = 0
        line += text.count("\n")


def _pieces(text: str, is_a_name: bool, line: int) -> list[Token]:
    pieces = (piece for piece in _PIECES.findall(text) if piece not in _STYLE)
    return [Token(piece, is_a_name and piece.isidentifier(), line) for piece in pieces]


def _as_literal(quoted: str) -> str:
    """A single word is a key or a move, which a copy has to keep. A sentence can be rewritten."""
    word = quoted.strip("\"'` ")
    return f'"{word}' if word.isidentifier() and len(word) <= _LONGEST_WORD else '"'


@cache
def _lexer(suffix: str) -> Lexer:
    try:
        name = f"a{'.cpp' if suffix in _AS_C_PLUS_PLUS else suffix}"
        return get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        return get_lexer_for_filename("a.java", stripnl=False)  # most languages look like it
