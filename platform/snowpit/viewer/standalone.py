"""A replay and the viewer in one HTML file, which needs no server and no network."""

import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

import msgspec

from arena.games import find_game
from arena.replay import Replay
from snowpit.viewer.reel import reel_of

_STATIC = Path(__file__).parent / "static" / "viewer"
_STYLES = [
    Path(__file__).parents[1] / "pages" / "static" / "pages" / "tokens.css",
    *(_STATIC / f"{name}.css" for name in ("standalone", "seats", "table", "games", "viewer")),
]
_RELATIVE_IMPORT = re.compile(r'(?<= from ")[./\w-]*/(?=[\w-]+\.js")')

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
<script type="application/json" id="viewer-settings">{settings}</script>
</main>
</body>
</html>
"""


def standalone_page(replay: Replay) -> str:
    """Raises BadReplay at a step that breaks the rules."""
    whole = reel_of(replay)
    reels = {"all": whole} | {str(seat): reel_of(replay, seat) for seat in range(len(whole.names))}
    style = "\n".join(path.read_text("utf-8") for path in _STYLES)
    modules, start = _json({"imports": _modules()}), 'import "viewer/replay-page.js";'
    return _PAGE.format(
        policy=(
            f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
            f"script-src data: {_hash(modules)} {_hash(start)}"
        ),
        title=escape(find_game(replay.game, replay.rules).title),
        players=escape(", ".join(whole.names)),
        style=style,
        modules=modules,
        start=start,
        settings=_json({"reels": reels}),
    )


def _modules() -> dict[str, str]:
    """Browsers import no file from disk, so each module becomes an address that holds its text."""
    addresses = {}
    for path in sorted(_STATIC.rglob("*.js")):
        source = _RELATIVE_IMPORT.sub("viewer/", path.read_text("utf-8"))
        encoded = b64encode(source.encode()).decode()
        addresses[f"viewer/{path.name}"] = f"data:text/javascript;base64,{encoded}"
    return addresses


def _json(value: object) -> str:
    """With no `<`, so that nothing in it can end its script element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
