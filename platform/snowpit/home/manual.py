"""The manual and the rules, from the same Markdown that a reader of the source finds."""

import posixpath
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import mark_safe

from arena.games import find_game, game_ids
from arena.schemas import rules_page
from snowpit.pages.markdown import Document, read_markdown
from snowpit.source_tree import ROOT, files_under, source_files

FOLDER = ROOT / "docs"
_EXAMPLE_SITE = "http://127.0.0.1:8000"

# In reading order. A page that is not named here follows, on the last shelf.
_SHELVES = {
    "For bot authors": [
        *("tutorial", "workbench", "games", "protocol", "forward-model", "ports", "languages"),
        *("viewer", "review", "masters"),
        *("uploads", "local-tutorial", "winning", "command-line", "comparing", "tuning"),
        *("learning", "ratings"),
        *("teams-and-challenges", "accounts", "api"),
    ],
    "For organisers": ["organising", "tournaments", "own-game", "tables", "openspiel"],
    "For operators": ["deploying", "operating", "configuration", "sandbox"],
    "About Snowpit": ["architecture", "contributing", "figures"],
}


@cache
def manual_pages() -> dict[str, Document]:
    files = sorted(FOLDER.glob("*.md"))
    return {file.stem: read_markdown(file.read_text("utf-8-sig"), locate) for file in files}


def page_at(site: str, name: str) -> Document:
    """An author's page has this site's address in its commands, so that they can be pasted."""
    page = manual_pages()[name]
    if name not in _SHELVES["For bot authors"]:
        return page
    return replace(page, html=mark_safe(page.html.replace(_EXAMPLE_SITE, escape(site))))


def shelves() -> dict[str, dict[str, Document]]:
    pages = dict(manual_pages())
    shelved = {
        shelf: {name: pages.pop(name) for name in names if name in pages}
        for shelf, names in _SHELVES.items()
    }
    shelved["About Snowpit"] |= pages
    return {shelf: pages for shelf, pages in shelved.items() if pages}


@cache
def rules(game_id: str) -> Document:
    """Raises NoSuchGame."""
    return read_markdown(rules_page(find_game(game_id)), locate)


def locate(link: str) -> str | None:
    path = PurePosixPath(link)
    if path.name == "rules.md" and (game := path.parent.name.replace("_", "-")) in game_ids():
        return reverse("rules", args=[game])
    if path.parent.name in ("", "docs") and (FOLDER / path.name).is_file():
        view = {".md": "manual-page", ".png": "manual-picture"}.get(path.suffix)
        return view and reverse(view, args=[path.stem])
    name = posixpath.normpath(f"docs/{link}")
    return reverse("source", args=[name]) if name in source_files() or files_under(name) else None
