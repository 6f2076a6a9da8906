"""`snowpit games`: what there is to play, and how."""

import sys
from typing import Annotated

import typer

from arena.games import Game, find_game, game_ids, openspiel
from arena.games.wording import sizes_of
from arena.schemas import rules_page
from snowpit.cli import options
from snowpit.cli.columns import in_columns

app = typer.Typer(add_completion=False)

_HEADS = ["game", "title", "players", "usually"]


@app.command(epilog="Example: snowpit games avalanche")
def games(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="Show its rules.", autocompletion=options.games_from),
    ] = None,
) -> None:
    """List the games, or show one's rules, moves and view."""
    if game is None:
        games = map(find_game, game_ids())
        rows = [[*_row(each), ", ".join(each.variants)] for each in games]
        typer.echo(in_columns([[*_HEADS, "variants"], *rows], left={0, 1, 2, 4}))
        if openspiel.is_installed():
            _list_openspiel()
        return
    page = rules_page(options.game_named(game))
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(page))
    else:
        typer.echo(page, nl=False)


def _list_openspiel() -> None:
    from arena.games.openspiel import catalog  # late, since it needs the extra

    rows = [[*_row(game), game.nature()] for game in map(catalog.game_class, catalog.offered())]
    typer.echo(f"\n{len(rows)} games from OpenSpiel:\n")
    typer.echo(in_columns([[*_HEADS, "has"], *rows], left={0, 1, 2, 4}))
    typer.echo("\nOpenSpiel's other games are left out:\n")
    reasons = [[openspiel.name_of(game), why] for game, why in catalog.left_out().items()]
    typer.echo(in_columns([["name", "why"], *reasons], left={0, 1}))


def _row(game: type[Game]) -> list[str]:
    return [game.id, game.title, sizes_of(game.table_sizes), str(game.default_players)]
