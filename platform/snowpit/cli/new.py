"""`snowpit new`: a bot to start from."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from snowpit.cli import options
from snowpit.cli.exits import wrong_usage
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
    files = {folder / name: text for name, text in starter(rules, language).items()}
    try:
        if taken := [file for file in files if file.exists() or file.is_symlink()]:
            wrong_usage(f"{taken[0]} is there already, so nothing was written. Name a new folder.")
        for parent in sorted({file.parent for file in files}):
            parent.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            file.write_text(text, encoding="utf-8")
    except FileExistsError as error:
        wrong_usage(f"{error.filename} is a file, not a folder. Name a new folder.")
    except OSError as error:
        wrong_usage(f"Cannot write in {folder}: {error.strerror}. Name another folder.")

    bot = shlex.quote(folder.as_posix())
    rivals = " house:random" * (rules.table_sizes[0] - 1)
    typer.echo(f"Wrote {', '.join(map(str, files))}. Make `choose` your own, and try it:\n")
    typer.echo(f"  snowpit play {rules.id} {bot}{rivals} --games 100")
    typer.echo(f"  snowpit check {rules.id} {bot}")
