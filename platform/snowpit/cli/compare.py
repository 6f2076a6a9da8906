"""`snowpit compare`: did the change help?"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from arena.house import stand_in
from arena.local.bots import prepared
from arena.local.comparison import Comparison
from arena.ratings.sequential import MOST_GAMES, NEGLIGIBLE_ELO
from snowpit.cli import options
from snowpit.cli.compare_results import Evidence
from snowpit.cli.exits import wrong_usage
from snowpit.cli.progress import status_line
from snowpit.cli.replay_folder import ReplayFolder
from snowpit.cli.running_bots import running_bots

app = typer.Typer(add_completion=False)

_OPPONENT = "Fills the other seats; give several to mix them. By default, house:greedy."


@app.command(epilog="Example: snowpit compare melding-snow my-bot my-bot-yesterday")
def compare(
    game: options.GameId,
    new: Annotated[str, typer.Argument(metavar="NEW", help="The bot that you have changed.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to measure it against.")],
    players: options.Players = None,
    opponent: Annotated[list[str] | None, typer.Option(metavar="BOT", help=_OPPONENT)] = None,
    max_games: Annotated[
        int, typer.Option(min=1, max=10**7, metavar="N", help="Give up after so many, in all.")
    ] = MOST_GAMES,
    min_games: Annotated[
        int, typer.Option(min=0, metavar="N", help="Go on to so many, for a narrower interval.")
    ] = 0,
    within: Annotated[
        int, typer.Option(min=0, metavar="ELO", help="Stop once any difference is below this.")
    ] = int(NEGLIGIBLE_ELO),
    replays: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the games that differed most here.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    seed: options.Seed = None,
    variant: options.Variant = None,
    jobs: options.Jobs = None,
    clock: options.Clock = options.USUAL_CLOCK,
    sandbox: Annotated[options.SandboxName, typer.Option(help="Where bots run.")] = "none",
) -> None:
    """Find out whether NEW is stronger than OLD, on the same deals against the same opponents."""
    rules = options.game_named(game)
    players = options.table_size(rules, players, opponent or [])
    setting = options.setting_from(rules, players, variant, clock, sandbox)
    names = [new, old, *options.seated_in_turn(opponent or [stand_in(rules).name], players)]
    if min_games > max_games:
        wrong_usage(f"--min-games is more than --max-games, which is {max_games:,}.")
    seed = options.seed_from(seed)

    with running_bots(), prepared(names, setting) as bots:
        comparison = Comparison(setting, bots[0], bots[1], bots[2:], seed)
        if max_games < (fewest := comparison.games_a_deal):
            wrong_usage(f"One deal takes {fewest} games here, so give --max-games at least that.")
        evidence = Evidence(comparison, names, within)
        folder = ReplayFolder(replays, setting) if replays else None
        try:
            _gather(evidence, comparison, min_games, max_games, jobs)
        finally:
            typer.echo(evidence.as_json() if json else evidence.verdict())
            sections = [*evidence.about_repeats(), *evidence.widest_deals(folder)]
            for section in sections + evidence.faults():
                typer.echo(f"\n{section}", err=json)


def _gather(
    evidence: Evidence, comparison: Comparison, fewest_games: int, most_games: int, jobs: int | None
) -> None:
    with status_line() as show, closing(comparison.play(most_games, jobs)) as run:
        for played, deals in enumerate(run, 1):
            if deals:
                evidence.add(deals)
            if evidence.is_exhausted or (
                evidence.reading.settled and evidence.games >= fewest_games
            ):
                break
            so_far = f": {evidence.estimate()}" if evidence.games else ""
            show(f"{played:,} of at most {most_games:,} games{so_far}")
