"""`snowpit check-port`: are an author's own rules the referee's?"""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from arena.games import Game
from arena.games.wording import counted
from arena.local.bots import prepared
from arena.local.signals import signals_held
from arena.ports.checking import Parting, check_port
from arena.ports.process import Answer, RunningPort
from arena.ports.walks import tables
from arena.referee.log import printable, shortened
from snowpit.cli import options
from snowpit.cli.exits import BAD, wrong_usage
from snowpit.cli.progress import progress_bar
from snowpit.cli.running_bots import running_bots

app = typer.Typer(add_completion=False)

_PROTOCOL = (
    "A port answers the messages port-start, port-chance, port-move and port-view. The manual's "
    "page on ports describes them, and the C++ starter's port.hpp shows how."
)


@app.command("check-port", epilog="Example: snowpit check-port avalanche my-bot")
def check_port_command(
    game: options.GameId,
    program: Annotated[
        str, typer.Argument(metavar="PROGRAM", help="A file, folder or archive, or cmd:COMMAND.")
    ],
    games: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="At least one at each table size.")
    ] = 200,
    seed: options.Seed = None,
    wait: Annotated[
        float, typer.Option(min=0.1, metavar="SECONDS", help="For each of its answers.")
    ] = 10,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a failing game's messages here.")
    ] = None,
    sandbox: Annotated[options.SandboxName, typer.Option(help="Where it runs.")] = "none",
) -> None:
    """Hold your own copy of a game's rules to the referee's, over random games."""
    rules, seed = options.game_named(game), options.seed_from(seed)
    setting = options.setting_from(rules, rules.default_players, None, options.USUAL_CLOCK, sandbox)
    with running_bots(), prepared([program], setting) as (ready,):
        if ready.program is None:
            wrong_usage(f"{program} is not a program. Give your own file or folder.")
        with (
            signals_held() as checkpoint,
            closing(RunningPort(setting.sandbox, ready.program, wait, checkpoint)) as port,
            progress_bar(len(tables(rules, games))) as advance,
        ):
            report = check_port(rules, port, games, seed, advance)
        if report.parting:
            typer.echo(printable(_told(report.parting, seed)))
            if save:
                save.write_bytes(b"".join(report.parting.lines))
                typer.echo(f"\nThis game's messages are in {save}, to feed to your program.")
            raise typer.Exit(BAD)
    played = f"{counted(report.games, 'game')} at every table size, {report.steps:,} steps in all"
    typer.echo(f"{program} agrees with the referee over {played}, with the seed {seed}.")
    if not report.views:
        typer.echo("It makes no position from a view, so that was not checked.")


def _told(parting: Parting, seed: str) -> str:
    question, game = parting.question, parting.question.game
    where = "the start" if question.step is None else f"step {question.step}"
    variant = f", {game.variant}" if len(game.variants) > 1 else ""
    paragraphs = [
        f"It parts from the referee at {where} of game {parting.number} "
        f"({game.players} players{variant}, seed {seed}).",
        "\n".join(parting.differences),
        f"Before the step:\n{_position(parting.before)}" if parting.before else "",
        f"It was sent:\n{shortened(parting.lines[-1].decode().rstrip(), 2000)}",
        "" if question.step is None else f"The referee's position:\n{_position(game)}",
        f"The referee's answer:\n{_answer(parting.right)}",
        f"Its answer:\n{_answer(parting.given)}" if parting.given else "",
        f"It printed:\n{parting.log.rstrip()}" if parting.log.strip() else "",
        _PROTOCOL if parting.number == 1 and question.step is None else "",
    ]
    return "\n\n".join(filter(None, paragraphs))


def _position(game: Game) -> str:
    return game.text([f"seat {seat}" for seat in range(game.players)]).rstrip()


def _answer(answer: Answer) -> str:
    given = msgspec.structs.asdict(answer) | {"legal": answer.legal and sorted(answer.legal)}
    return shortened(json.dumps({name: it for name, it in given.items() if it is not None}), 4000)
