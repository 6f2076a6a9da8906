"""The manual and the rules, from the same Markdown that a reader of the source finds."""

from functools import cache
from pathlib import Path, PurePosixPath

from django.urls import reverse

from arena.games import find_game, game_ids
from arena.schemas import rules_page
from snowpit.pages.markdown import Document, read_markdown

# A wheel carries a copy of docs/ (see setup.py), and a checkout has the original.
_PACKAGED = Path(__file__).with_name("docs")
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "docs"

# In reading order. A page that is not named here follows, on the last shelf.
_SHELVES = {
    "For bot authors": [
        *("tutorial", "games", "protocol", "forward-model", "languages", "viewer"),
        *("uploads", "command-line", "comparing", "learning", "ratings"),
        *("teams-and-challenges", "accounts", "api"),
    ],
    "For organisers": ["organising", "tournaments", "own-game"],
    "For operators": ["deploying", "operating", "configuration", "sandbox"],
    "About Snowpit": ["architecture", "contributing", "figures"],
}


@cache
def manual_pages() -> dict[str, Document]:
    files = sorted(FOLDER.glob("*.md"))
    return {file.stem: read_markdown(file.read_text("utf-8-sig"), locate) for file in files}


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
    return None
