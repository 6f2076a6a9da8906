"""`snowpit new`: a bot to start from."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from snowpit.cli import options
from snowpit.cli.new_files import write_new
from snowpit.starters import Language, starter

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit new melding-snow my-bot --language cpp")
def new(
    game: options.GameId,
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="Where to write it; by default GAME-bot.")
    ] = None,
    language: Annotated[Language, typer.Option(case_sensitive=False)] = "python",
) -> None:
    """Write a starter bot that plays legally as it is, with the game's rules beside it."""
    rules = options.game_named(game)
    folder = folder or Path(f"{rules.id}-bot")
    wrote = write_new(folder, starter(rules, language))
    bot = shlex.quote(folder.as_posix())
    rivals = " house:random" * (rules.table_sizes[0] - 1)
    typer.echo(f"{wrote} Make `choose` your own, and try it:\n")
    typer.echo(f"  snowpit play {rules.id} {bot}{rivals} --games 100")
    typer.echo(f"  snowpit check {rules.id} {bot}")
