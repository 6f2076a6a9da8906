"""A class's programs to compare: the model-labelled solutions, and disguises made by machine."""

import re
from collections import defaultdict
from pathlib import Path

from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Name, String

SOLUTIONS = Path(__file__).parent / "arena" / "similarity" / "solutions.txt"


def solutions():
    """Each author's files, by the author's name."""
    _, *parts = re.split(r"(?m)^=== (.+)/(.+)\n", SOLUTIONS.read_text())
    found = defaultdict(dict)
    for author, name, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        found[author][name] = text
    return dict(found)


def original_of(author):
    return author.removeprefix("copy of ").partition(",")[0]


def disguised(name, text):
    """With new names, no comments and more space."""
    pieces, names = [], {}
    for kind, piece in get_lexer_for_filename(name).get_tokens(text):
        if kind in Name and kind not in Name.Builtin and piece.isidentifier():
            piece = names.setdefault(piece, f"{'V' if piece[0].isupper() else 'v'}{len(names)}")
        if kind not in Comment.Single and kind not in Comment.Multiline and kind not in String.Doc:
            pieces.append(piece if kind in String else piece.replace(", ", " ,  "))
        else:
            pieces.append("\n" * piece.endswith("\n"))
    return "".join(pieces)
