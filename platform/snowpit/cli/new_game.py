"""`snowpit new-game`: a game of your own to start from."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from snowpit.cli.exits import wrong_usage
from snowpit.cli.new_files import write_new
from snowpit.starters.new_game import BadName, game_named

app = typer.Typer(add_completion=False)


@app.command("new-game", epilog='Example: snowpit new-game "Thin Ice"')
def new_game(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its title, or its id.")],
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="Where to write it; by default ID-game.")
    ] = None,
) -> None:
    """Write the package of a small game that works as it is, with its table and its test."""
    try:
        game = game_named(name)
    except BadName as problem:
        wrong_usage(problem)
    folder = folder or Path(f"{game.id}-game")
    wrote = write_new(folder, game.files())
    python, where = shlex.quote(Path(sys.executable).as_posix()), folder.resolve().as_posix()
    typer.echo(f"{wrote} Install it beside Snowpit, test it, and play it:\n")
    typer.echo(f"  {python} -m pip install --editable {shlex.quote(where)}")
    typer.echo(f"  {python} -m unittest discover {shlex.quote(f'{where}/tests')}")
    typer.echo(f"  snowpit play {game.id} house:search house:random --games 20")
