"""Markdown as the site shows it: no raw HTML, no inline style, and links that lead to our pages."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

Locate = Callable[[str], str | None]
"""From a relative path in the source to an address on the site, if it has one."""

_parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


@dataclass(frozen=True)
class Document:
    title: str
    lead: str
    """The first sentence, as plain text."""
    sections: list[tuple[str, str]]
    """The anchor and the words of each second-level heading."""
    html: SafeString


def read_markdown(source: str, locate: Locate) -> Document:
    tokens = _parser.parse(source)
    title, lead, sections, anchors = "", "", [], Counter[str]()
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type == "heading_open" and following:
            words = _plain(following)
            token.attrs["id"] = anchor = _anchor(words, anchors)
            if token.tag == "h1":
                title = title or words
            elif token.tag == "h2":
                sections.append((anchor, words))
        elif token.type == "paragraph_open" and following and not lead:
            lead = re.split(r"(?<=[.!?])\s", _plain(following))[0]
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        _relink(token.children or [], locate)
    html = _parser.renderer.render(tokens, _parser.options, {})
    return Document(title, lead, sections, mark_safe(_scrollable(html)))


def _plain(inline: Token) -> str:
    return "".join(" " if c.type == "softbreak" else c.content for c in inline.children or [])


def _anchor(words: str, used: Counter[str]) -> str:
    """As GitHub makes them, so that one link works in both places."""
    anchor = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
    used[anchor] += 1
    return anchor if used[anchor] == 1 else f"{anchor}-{used[anchor] - 1}"


def _relink(tokens: Sequence[Token], locate: Locate) -> None:
    """A link to a file that the site does not serve becomes plain words."""
    for position, token in enumerate(tokens):
        attribute = {"link_open": "href", "image": "src"}.get(token.type, "")
        target = urlsplit(str(token.attrs.get(attribute, "")))
        if target.scheme or not target.path or target.path.startswith("/"):
            continue
        if address := locate(target.path):
            token.attrs[attribute] = address + (f"#{target.fragment}" if target.fragment else "")
        elif token.type == "image":
            token.type = "text"
        else:
            token.hidden = True
            next(t for t in tokens[position:] if t.type == "link_close").hidden = True


def _scrollable(html: str) -> str:
    """Wide blocks scroll, by keyboard too. With raw HTML off, these tags are only ever ours."""
    html = html.replace("<pre>", '<pre tabindex="0">')
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    return html.replace("</table>", "</table></div>")
