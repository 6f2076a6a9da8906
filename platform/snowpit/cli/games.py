"""`snowpit games`: what there is to play, and how."""

import sys
from typing import Annotated

import typer

from arena.games import Game, find_game, game_ids
from arena.schemas import rules_page
from snowpit.cli import options
from snowpit.cli.columns import in_columns

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit games avalanche")
def games(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="Show its rules.", autocompletion=options.games_from),
    ] = None,
) -> None:
    """List the games, or show one's rules, moves and view."""
    if game is None:
        rows = [_row(find_game(game_id)) for game_id in game_ids()]
        heads = ["game", "title", "players", "usually", "variants"]
        typer.echo(in_columns([heads, *rows], left={0, 1, 2, 4}))
        return
    page = rules_page(options.game_named(game))
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(page))
    else:
        typer.echo(page, nl=False)


def _row(game: type[Game]) -> list[str]:
    sizes = " to ".join(dict.fromkeys(map(str, (game.table_sizes[0], game.table_sizes[-1]))))
    return [game.id, game.title, sizes, str(game.default_players), ", ".join(game.variants)]
