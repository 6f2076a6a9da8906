"""`snowpit play`: games between bots, on this machine."""

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from arena.game_errors import guarded
from arena.games.wording import counted
from arena.local.bots import HUMAN, prepared
from arena.local.series import Series
from arena.referee.game import PlayedGame
from arena.replay import decode_replay, walk
from arena.replay.words import distinct_names, ending_of
from snowpit.cli import options
from snowpit.cli.progress import progress_bar
from snowpit.cli.replay_folder import ReplayFolder
from snowpit.cli.running_bots import running_bots
from snowpit.cli.summary import Summary

app = typer.Typer(add_completion=False)

_BOT = "One a seat: a file, folder or archive, house:random|greedy|search, human or cmd:COMMAND."


@app.command(epilog="Example: snowpit play melding-snow bot.py house:greedy --games 200")
def play(
    game: options.GameId,
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=_BOT)],
    games: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many.")] = 1,
    replays: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's replay here.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print each result as a line.")] = False,
    logs: Annotated[bool, typer.Option("--logs", help="Show what the bots print.")] = False,
    seed: options.Seed = None,
    variant: options.Variant = None,
    jobs: options.Jobs = None,
    clock: options.Clock = options.USUAL_CLOCK,
    sandbox: Annotated[options.SandboxName, typer.Option(help="Where bots run.")] = "none",
) -> None:
    """Play games between bots, which keep their seats in the order given."""
    setting = options.setting_from(options.game_named(game), len(bots), variant, clock, sandbox)
    setting = replace(setting, in_place=True)
    seed = options.seed_from(seed)
    summary = Summary(bots)
    # A person needs the terminal: no other process may play, and no bar may be drawn.
    jobs, to_count = (1, 1) if HUMAN in bots else (jobs, games)
    with running_bots(), prepared(bots, setting, with_people=True) as seated:
        series = Series(setting, seated, seed)
        folder = ReplayFolder(replays, setting.game_id) if replays else None
        try:
            with progress_bar(to_count) as advance, closing(series.play(games, jobs)) as run:
                for deal, played in enumerate(run):
                    if folder:
                        folder.write(setting.replay(seated, played, seed, deal, rotation=0))
                    summary.add(played)
                    if json:
                        sys.stdout.write(f"{msgspec.json.encode(played.result).decode()}\n")
                        sys.stdout.flush()
                    if logs:
                        _show_logs(played, bots, deal)
                    advance()
        finally:
            _report(summary, series, games, json)
        # A person has been told already.
        if games == summary.games == 1 and not json and HUMAN not in bots:
            typer.echo(f"\n{_ending(setting.replay(seated, played, seed, 0, rotation=0), bots)}")


def _ending(document: bytes, bots: list[str]) -> str:
    replay = decode_replay(document)
    *_, end = walk(replay)
    which = f"deal 0, with the seed {replay.seed}"
    with guarded(type(end.game), "explain_ranks", replay.steps, which):
        return str(ending_of(end.game, replay.result, distinct_names(bots)))


def _show_logs(played: PlayedGame, bots: list[str], deal: int) -> None:
    for seat, record in enumerate(played.records):
        if record and record.log:
            heading = f"--- game {deal + 1}, seat {seat}, {bots[seat]}"
            print(heading, record.log.rstrip(), sep="\n", file=sys.stderr)


def _report(summary: Summary, series: Series, wanted: int, json: bool) -> None:
    if summary.games < wanted:
        typer.echo(f"Stopped after {summary.games} of {counted(wanted, 'game')}.", err=True)
    if summary.games and not json:
        title = series.setting.game.title
        typer.echo(f"{title}, {counted(summary.games, 'game')}, seed {series.seed}\n")
        typer.echo(summary.table())
    if repeats := summary.about_repeats():
        typer.echo(f"\n{repeats}", err=json)
    for fault in summary.faults():
        typer.echo(f"\n{fault}", err=json)
    unconfined = series.setting.sandbox_name == "none" and any(bot.program for bot in series.bots)
    if unconfined and not json and summary.games == wanted:
        typer.echo("No sandbox was used: `snowpit check` shows what a site would refuse.", err=True)
