"""`snowpit play`: games between bots, on this machine."""

import sys
import time
from contextlib import closing
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Annotated

import typer

from arena.game_errors import guarded
from arena.games.wording import counted
from arena.local.bots import prepared
from arena.local.cores import usable_cores
from arena.local.naming import HUMAN
from arena.local.private_records import private_records
from arena.local.series import SHORTEST_BLOCK, Series
from arena.match import MatchGame
from arena.replay import Replay, decode_replay, walk
from arena.replay.words import distinct_names, ending_of
from snowpit.cli import options
from snowpit.cli.progress import progress_bar
from snowpit.cli.replay_folder import ReplayFolder
from snowpit.cli.running_bots import running_bots
from snowpit.cli.summary import Summary, as_json

app = typer.Typer(add_completion=False)

_BOT = "One a seat: a file, folder or archive, house:random|greedy|search, human or cmd:COMMAND."
_BLOCK = "How many games a bot's process plays; by default an eighth of them, from 16 to 256."
_SECONDS_WORTH_A_HINT = 60


@app.command(epilog="Example: snowpit play melding-snow bot.py house:greedy --games 200")
def play(
    game: options.GameId,
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=_BOT)],
    games: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many.")] = 1,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Play each deal from every seat, and score the bots.")
    ] = False,
    replays: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's replay here.")
    ] = None,
    view: Annotated[
        bool, typer.Option("--view", help="Open the last game in your browser.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print each result as a line.")] = False,
    logs: Annotated[bool, typer.Option("--logs", help="Show what the bots print.")] = False,
    seed: options.Seed = None,
    variant: options.Variant = None,
    jobs: options.Jobs = None,
    block: Annotated[int | None, typer.Option(min=1, max=10**5, metavar="N", help=_BLOCK)] = None,
    clock: options.Clock = options.USUAL_CLOCK,
    sandbox: Annotated[options.SandboxName, typer.Option(help="Where bots run.")] = "none",
) -> None:
    """Play games between bots, which keep their seats in the order given unless they rotate."""
    setting = options.setting_from(options.game_named(game), len(bots), variant, clock, sandbox)
    setting = replace(setting, in_place=True)
    seed = options.seed_from(seed)
    summary, rotations = Summary(bots, rotate), len(bots) if rotate else 1
    with running_bots(), prepared(bots, setting, with_people=True) as seated:
        series = Series(setting, seated, seed, ceil(games / rotations), rotations, block)
        # A person needs the terminal: no other process may play, and no bar may be drawn.
        jobs, to_count = (1, 1) if HUMAN in bots else (jobs, series.games)
        folder = ReplayFolder(replays, setting) if replays else None
        began = time.monotonic()
        try:
            with progress_bar(to_count) as advance, closing(series.play(jobs)) as run:
                for played in run:
                    if folder:
                        folder.keep(seated, played, seed)
                    summary.add(played)
                    if json:
                        sys.stdout.write(f"{as_json(played, rotate)}\n")
                        sys.stdout.flush()
                    if logs:
                        _show_logs(played, bots, summary.games)
                    advance()
        finally:
            _report(summary, series, json)
        if time.monotonic() - began > _SECONDS_WORTH_A_HINT:
            _mention_idle_cores(series, jobs or usable_cores())
        last = decode_replay(setting.replay(seated, played, seed))
        # A person has been told already.
        if series.games == 1 and not json and HUMAN not in bots:
            typer.echo(f"\n{_ending(last, bots)}")
        if view:
            from snowpit.cli.browser import open_page, page_of  # only this needs the viewer

            records = private_records(last.steps, setting.allowance, played.played.records)
            open_page(page_of(last, records), err=json)


def _ending(replay: Replay, bots: list[str]) -> str:
    *_, end = walk(replay)
    which = f"deal 0, with the seed {replay.seed}"
    with guarded(type(end.game), "explain_ranks", replay.steps, which):
        return str(ending_of(end.game, replay.result, distinct_names(bots)))


def _show_logs(game: MatchGame, bots: list[str], number: int) -> None:
    for seat, record in enumerate(game.played.records):
        if record and record.log:
            heading = f"--- game {number}, seat {seat}, {bots[game.seating[seat]]}"
            print(heading, record.log.rstrip(), sep="\n", file=sys.stderr)


def _report(summary: Summary, series: Series, json: bool) -> None:
    if summary.games < series.games:
        typer.echo(f"Stopped after {summary.games} of {counted(series.games, 'game')}.", err=True)
    rotating = series.rotations > 1
    if summary.games and (rotating or not json):
        played = f"{series.setting.game.title}, {counted(summary.games, 'game')}"
        how = ", each deal from every seat" * rotating
        typer.echo(f"{played}{how}, seed {series.seed}\n\n{summary.table()}", err=json)
    for section in filter(None, [summary.about_repeats(), *summary.faults.accounts()]):
        typer.echo(f"\n{section}", err=json)
    unconfined = series.setting.sandbox_name == "none" and any(bot.program for bot in series.bots)
    if unconfined and not json and summary.games == series.games:
        typer.echo("No sandbox was used: `snowpit check` shows what a site would refuse.", err=True)


def _mention_idle_cores(series: Series, cores: int) -> None:
    if series.blocks < cores and series.block_size > SHORTEST_BLOCK:
        hint = (
            f"Only {series.blocks} of {cores} cores had work. --block {SHORTEST_BLOCK} uses more."
        )
        typer.echo(hint, err=True)
