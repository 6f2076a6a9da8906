"""`snowpit view`: watch a replay in the browser, with no server."""

import tempfile
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from arena.replay.guarding import guarding
from snowpit.cli.exits import ending_plainly, wrong_usage
from snowpit.cli.replay_files import read_or_exit
from snowpit.cli.reviewing import review_or_exit
from snowpit.viewer.standalone import standalone_page

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit view replays/game.json --save game.html")
def view(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay, plain or gzipped.")],
    save: Annotated[
        Path | None,
        typer.Option(metavar="PAGE", help="Write it as one HTML file, and open no browser."),
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Include the master's review of each move.")
    ] = False,
) -> None:
    """Watch a replay in your browser."""
    replay = read_or_exit(file, to_watch=not review)
    with ending_plainly():
        findings = review_or_exit(replay) if review else None
        with guarding(replay, "narrate"):
            page = standalone_page(replay, findings).encode()
    if save:
        _save(page, save, file)
    else:
        _open(page)


def _save(page: bytes, target: Path, source: Path) -> None:
    try:
        if target.exists() and target.samefile(source):
            wrong_usage(f"{target} is the replay itself. Give --save a name that ends in .html.")
        target.write_bytes(page)
    except OSError as error:
        wrong_usage(f"Cannot write {target}: {error.strerror}.")
    typer.echo(target)


def _open(page: bytes) -> None:
    # Left in place, since the browser may not read it until this command has ended.
    with tempfile.NamedTemporaryFile(prefix="snowpit-", suffix=".html", delete=False) as kept:
        kept.write(page)
    typer.echo(kept.name)
    if not webbrowser.open(Path(kept.name).as_uri()):
        typer.echo("No browser could be started here. Open that file in one.", err=True)
