"""Shows a replay in the author's browser, with no server."""

import tempfile
import webbrowser
from pathlib import Path

import typer

from arena.local.private_records import PrivateRecords
from arena.replay import Replay
from arena.replay.guarding import guarding
from arena.review import Review
from snowpit.viewer.standalone import standalone_page


def page_of(replay: Replay, records: PrivateRecords | None, review: Review | None = None) -> bytes:
    with guarding(replay, "narrate"):
        return standalone_page(replay, review, records).encode()


def open_page(page: bytes, err: bool = False) -> None:
    # Left in place, since the browser may not read it until this command has ended.
    with tempfile.NamedTemporaryFile(prefix="snowpit-", suffix=".html", delete=False) as kept:
        kept.write(page)
    typer.echo(kept.name, err=err)
    if not webbrowser.open(Path(kept.name).as_uri()):
        typer.echo("No browser could be started here. Open that file in one.", err=True)
