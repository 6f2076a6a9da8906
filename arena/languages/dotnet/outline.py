"""Tells from a C# file's text whether a program starts there."""

import re

_NOT_CODE = re.compile(
    r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|^[ \t]*+\#[^\n]*+"""
    r"""|\"\"\".*?(?:\"\"\"|\Z)|@\$?"(?:""|[^"])*+"?|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?""",
    re.DOTALL | re.MULTILINE,
)
# Directives and attributes. `using var x = ...` and `using (...)` are statements.
_PREAMBLE = re.compile(
    r"(?:\s++|(?:global\s++)?using\s++(?:static\s++[^;]*+|[\w.:]++\s*+(?:=[^;]*+)?);"
    r"|extern\s++alias[^;]*+;|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"
)
_DECLARATION = re.compile(
    r"(?:(?:public|internal|file|static|sealed|abstract|partial|readonly|ref|unsafe)\s++)*+"
    r"(?:namespace|class|struct|record|interface|enum|delegate)\b|\Z"
)
_LANDMARK = re.compile(
    r"[{};]|\b(?P<kind>namespace|class|struct|record)\s++(?!class\b|struct\b)(?P<name>[\w.]++)"
    r"|\b(?:void|int|Task|Task<int>)\s++(?P<main>Main)\s*+\("
)


def has_top_level_statements(text: str) -> bool:
    code = _NOT_CODE.sub(" ", text)
    preamble = _PREAMBLE.match(code)
    return not _DECLARATION.match(code, preamble.end() if preamble else 0)


def main_class(text: str) -> str | None:
    """The full name of the first class that has a Main method."""
    if "Main" not in text:
        return None
    scopes: list[str] = []
    opening, is_namespace = "", False
    for found in _LANDMARK.finditer(_NOT_CODE.sub(" ", text)):
        if found["main"]:
            return ".".join(filter(None, scopes)) or None
        if found["name"]:
            opening, is_namespace = found["name"], found["kind"] == "namespace"
            continue
        if found[0] == "{" or (found[0] == ";" and is_namespace):
            scopes.append(opening)
        elif found[0] == "}":
            del scopes[-1:]
        opening, is_namespace = "", False
    return None
