"""`snowpit view`: watch a replay in the browser, with no server."""

from pathlib import Path
from typing import Annotated

import typer

from snowpit.cli.browser import open_page, page_of
from snowpit.cli.exits import ending_plainly, wrong_usage
from snowpit.cli.replay_files import read_or_exit, records_beside
from snowpit.cli.reviewing import review_or_exit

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
    public: Annotated[
        bool, typer.Option("--public", help="Leave out your bots' notes, logs and times.")
    ] = False,
) -> None:
    """Watch a replay in your browser."""
    replay = read_or_exit(file, to_watch=not review)
    with ending_plainly():
        records = None if public else records_beside(file, replay)
        page = page_of(replay, records, review_or_exit(replay) if review else None)
    if not save:
        open_page(page)
        return
    _save(page, save, file)
    if records:
        typer.echo("It shows your bots' notes and logs. --public leaves them out.", err=True)


def _save(page: bytes, target: Path, source: Path) -> None:
    try:
        if target.exists() and target.samefile(source):
            wrong_usage(f"{target} is the replay itself. Give --save a name that ends in .html.")
        target.write_bytes(page)
    except OSError as error:
        wrong_usage(f"Cannot write {target}: {error.strerror}.")
    typer.echo(target)
