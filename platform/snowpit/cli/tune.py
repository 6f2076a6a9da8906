"""`snowpit tune`: look for a bot's best parameters, and test what was found."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from arena.intake.writing_values import settings_file, write_values
from arena.local.bots import LocalBot, prepared
from arena.local.comparison import Comparison
from arena.local.cores import usable_cores
from arena.local.naming import COMMAND, NoSuchBot, declares_none, named
from arena.local.tuning import Tuning
from arena.parameters import EXAMPLE, as_text, values_of, with_values
from arena.ratings.sequential import MOST_GAMES, NEGLIGIBLE_ELO
from arena.spsa import Search
from snowpit.cli import options, tune_results
from snowpit.cli.compare_results import Evidence
from snowpit.cli.exits import bad, wrong_usage
from snowpit.cli.fault_tally import FaultTally
from snowpit.cli.progress import status_line
from snowpit.cli.running_bots import running_bots
from snowpit.cli.tune_chart import chart_of
from snowpit.cli.tune_progress import Progress, kept_progress

app = typer.Typer(add_completion=False)

_OPPONENT = "Tune it against this bot; give several to mix them. By default it plays itself."
_TEST_SHARE = 5
"""One game in so many is kept for the test."""
_FEWEST_GAMES = 100
_HOPELESS_GAMES = 16


@app.command(epilog="Example: snowpit tune avalanche my-bot --write")
def tune(
    game: options.GameId,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="Its bot.toml declares parameters.")],
    players: options.Players = None,
    opponent: Annotated[list[str] | None, typer.Option(metavar="BOT", help=_OPPONENT)] = None,
    max_games: Annotated[
        int,
        typer.Option(min=_FEWEST_GAMES, max=10**7, metavar="N", help="The test's are included."),
    ] = MOST_GAMES,
    write: Annotated[
        bool, typer.Option("--write", help="Put the values in bot.toml, if they are stronger.")
    ] = False,
    chart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Draw how each moved, as SVG."),
    ] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Forget an earlier run of this command.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    seed: options.Seed = None,
    variant: options.Variant = None,
    jobs: options.Jobs = None,
    clock: options.Clock = options.USUAL_CLOCK,
    sandbox: Annotated[options.SandboxName, typer.Option(help="Where bots run.")] = "none",
) -> None:
    """Search for better values of a bot's parameters, and test them on new deals."""
    rules = options.game_named(game)
    players = options.table_size(rules, players, opponent or [])
    setting = options.setting_from(rules, players, variant, clock, sandbox)
    rivals = options.seated_in_turn(opponent or [], players)
    if chart and not chart.absolute().parent.is_dir():
        wrong_usage(f"Cannot write {chart}: there is no folder {chart.parent}.")
    jobs, test_games = jobs or usable_cores(), max_games // _TEST_SHARE

    with running_bots(), prepared([bot, *rivals], setting) as (ready, *opponents):
        _check_ranges(bot, ready)
        file = _file_to_write(bot) if write else None
        tuning = Tuning(setting, ready, opponents, players)
        with kept_progress(tuning, [bot, *rivals], max_games, seed, restart) as progress:
            deals = (max_games - test_games) // 2
            search = Search(ready.parameters, deals, f"{progress.seed}/search", progress.path)
            faults = _search(tuning, search, progress, [bot, *rivals], jobs)
            evidence = _test(tuning, search, progress, rivals, test_games, jobs)
        result = tune_results.Result(named(bot).bot, search, evidence, progress.seed, rules.title)
        typer.echo(result.as_json() if json else result.in_words())
        for account in faults.accounts() + evidence.faults():
            typer.echo(f"\n{account}", err=json)
        if chart:
            chart.write_text(chart_of(search), encoding="utf-8")
        if file and evidence.reading.verdict == "stronger":
            write_values(file, {name: search.best()[name] for name in search.tuned})
        typer.echo(f"\n{result.what_next(file)}", err=json)


def _check_ranges(argument: str, bot: LocalBot) -> None:
    if not bot.parameters:
        raise declares_none(argument)
    if not any(parameter.has_range for parameter in bot.parameters.values()):
        raise NoSuchBot(f"{argument} has no parameter with a range. Give one, as in {EXAMPLE}.")


def _file_to_write(argument: str) -> Path:
    bot = named(argument).bot
    file = settings_file(Path() if bot.startswith(COMMAND) else Path(bot))
    if file is None:
        wrong_usage(f"--write needs a folder with bot.toml at its top, which {bot} is not.")
    return file


def _search(
    tuning: Tuning, search: Search, progress: Progress, names: list[str], jobs: int
) -> FaultTally:
    faults, is_hopeless = FaultTally(), not search.path
    entrants = [names[0]] * (tuning.players - len(tuning.opponents)) + names[1:]
    with status_line() as show, closing(tuning.play(search, progress.scores, jobs)) as run:
        for number, game in enumerate(run, 1):
            faults.add(game, entrants, f"deal {game.deal + 1} of the search")
            is_hopeless &= any(game.seating[each.seat] == 0 for each in game.played.result.faults)
            if is_hopeless and number == _HOPELESS_GAMES:
                progress.scores.clear()
                bad(f"It faults in every game, so mend that first. {faults.accounts()[0]}")
            if 1 in (number, len(progress.scores)):  # a round has begun
                progress.save()
                values = as_text(search.best())
            played = 2 * search.dealt + len(progress.scores)
            show(f"Searching, {played:,} of {2 * search.deals:,} games: {values}")
    return faults


def _test(
    tuning: Tuning, search: Search, progress: Progress, rivals: list[str], games: int, jobs: int
) -> Evidence:
    """It stops once the answer is clear, but for a gain only when its size is roughly known too."""
    old, found = tuning.bot, search.best()
    new = replace(old, parameters=with_values(old.parameters, found))
    opponents = tuning.opponents or [old] * (tuning.players - 1)
    comparison = Comparison(tuning.setting, new, old, opponents, f"{progress.seed}/test")
    names = ["the values found", "the starting values"]
    evidence = Evidence(comparison, names + (rivals or names[1:] * len(opponents)), NEGLIGIBLE_ELO)
    evidence.count(progress.test)
    if found == values_of(old.parameters) or _is_clear(evidence):
        return evidence
    with status_line() as show, closing(comparison.play(games, jobs, len(progress.test))) as run:
        for played, deals in enumerate(run, evidence.games + 1):
            if deals:
                progress.test += evidence.add(deals)
                progress.save()
                if _is_clear(evidence):
                    break
            so_far = f": {evidence.estimate()}" if evidence.games else ""
            show(f"Testing, {played:,} of at most {games:,} games{so_far}")
    return evidence


def _is_clear(evidence: Evidence) -> bool:
    verdict, elo, (low, _), settled = evidence.reading
    return evidence.is_exhausted or (settled and (verdict != "stronger" or low > 0.7 * elo))
