"""A replay and the viewer in one HTML file, which needs no server and no network."""

import mimetypes
import posixpath
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

import msgspec

from arena import parts
from arena.games import Game
from arena.local.private_records import PrivateRecords
from arena.replay import Replay, walk
from arena.review import Review
from snowpit.viewer.reel import reel_of
from snowpit.viewer.standalone_records import record_section

_STATIC = Path(__file__).parent / "static" / "viewer"
_TOKENS = Path(__file__).parents[1] / "pages" / "static" / "pages" / "tokens.css"
_RELATIVE_IMPORT = re.compile(r"""(\b(?:from|import)\s*+\(?\s*+["'`])(\.\.?/[^"'`]+)""")
_CSS_URL = re.compile(r"""url\(\s*+["']?((?:\s*+[^"'()\s])++)\s*+["']?\s*+\)""")

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}: {players}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<script type="importmap">{modules}</script>
<script type="module">{start}</script>
</head>
<body>
<main>
<h1>{title} <small>{players}</small></h1>
<div data-viewer><noscript>The replay viewer needs JavaScript.</noscript></div>
{records}
<script type="application/json" id="viewer-settings">{settings}</script>
<script type="application/json" id="review-findings">{review}</script>
</main>
</body>
</html>
"""


def standalone_page(
    replay: Replay, review: Review | None = None, records: PrivateRecords | None = None
) -> str:
    """Raises BadReplay at a step that breaks the rules."""
    whole = reel_of(replay)
    reels = {"all": whole} | {str(seat): reel_of(replay, seat) for seat in range(len(whole.names))}
    game = type(next(walk(replay)).game)  # which may be a recording, with no rules to find
    style = _style(game)
    names = dict(enumerate(whole.names))
    seats = {at: each for at, each in records.seats.items() if at in names} if records else {}
    sections = [
        record_section(names[seat], seat, record, records.allowance)
        for seat, record in seats.items()
        if records
    ]
    modules, start = _json({"imports": _modules(game)}), 'import "viewer/replay-page.js";'
    return _PAGE.format(
        policy=(
            f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
            f"script-src data: {_hash(modules)} {_hash(start)}"
        ),
        title=escape(game.title),
        players=escape(", ".join(whole.names)),
        style=style,
        modules=modules,
        start=start,
        settings=_json({"players": len(whole.names), "reels": reels, "records": seats}),
        records="\n".join(sections),
        review=_json(review),
    )


def _style(game: type[Game]) -> str:
    """In the order of templates/viewer/styles.html."""
    names = ("standalone", "seats", "table", "described/things", "described/grid")
    before = [_TOKENS, *(_STATIC / f"{name}.css" for name in names)]
    after = [_STATIC / f"{name}.css" for name in ("viewer", "review")]
    sheets = [*before, parts.path(game, parts.STYLES), *after]
    # `\/` is a slash to CSS, and cannot end the style element.
    return "\n".join(_with_pictures(sheet) for sheet in sheets if sheet).replace("</", "<\\/")


def _with_pictures(sheet: Path) -> str:
    def inlined(found: re.Match[str]) -> str:
        kind, _ = mimetypes.guess_type(found[1])
        if ":" in found[1] or kind is None or not (file := sheet.parent / found[1]).is_file():
            return found[0]
        return f'url("{_data_address(kind, file.read_bytes())}")'

    return _CSS_URL.sub(inlined, _text(sheet))


def _modules(game: type[Game]) -> dict[str, str]:
    """Browsers import no file from disk, so each module becomes an address that holds its text.

    It keeps the name that it has under the site's /static/.
    """
    folders = {"viewer": _STATIC}
    if own := parts.path(game, "static"):
        folders[f"games/{game.id}"] = own
    files = {
        f"{prefix}/{file.relative_to(folder).as_posix()}": file
        for prefix, folder in folders.items()
        for file in sorted(folder.rglob("*.js"))
        if file.is_file()
    }
    return {name: _module_address(name, _text(file)) for name, file in files.items()}


def _module_address(name: str, source: str) -> str:
    def by_name(found: re.Match[str]) -> str:
        return found[1] + posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))

    return _data_address("text/javascript", _RELATIVE_IMPORT.sub(by_name, source).encode())


def _data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _text(file: Path) -> str:
    """As a browser would read it from the site."""
    return file.read_text("utf-8-sig", errors="replace")


def _json(value: object) -> str:
    """With no `<`, so that nothing in it can end its script element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
