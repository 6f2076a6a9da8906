"""`snowpit tournament`: a whole event on this machine, with no server."""

import tempfile
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from arena.games.wording import counted
from arena.local.bots import Setting
from arena.local.cores import usable_cores
from arena.local.entrants import Entry, examine, gather
from arena.local.journal import BadJournal, Heading, Journal
from arena.local.tournament import LocalTournament
from arena.match import MOST_DEALS
from arena.seeds import Stream, seed_hash
from arena.tournaments import MOST_ENTRANTS, Format, count_matches, fit_plan, plan_seconds
from snowpit.cli import options
from snowpit.cli.columns import in_columns
from snowpit.cli.exits import bad, wrong_usage
from snowpit.cli.progress import progress_bar
from snowpit.cli.running_bots import running_bots

app = typer.Typer(add_completion=False)

_BOT = "A file, folder, archive or house bot, or a class's work as its course site exports it."
_ENTRIES = "A folder or zip in which each file or folder is one entrant."
_OUT = "The folder for the report, and for the results that let it resume."


@app.command(epilog="Example: snowpit tournament melding-snow submissions.zip --format swiss")
def tournament(
    game: options.GameId,
    bots: Annotated[list[str] | None, typer.Argument(metavar="BOT", help=_BOT)] = None,
    format: Annotated[Format, typer.Option(help="How entrants are paired.")] = "round-robin",
    players: options.Players = None,
    entries: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", exists=True, help=_ENTRIES)
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(min=0, metavar="M", help="Fit the event into this long.")
    ] = None,
    deals: Annotated[
        int | None, typer.Option(min=1, max=MOST_DEALS, metavar="N", help="In each match.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", file_okay=False, help=_OUT)] = None,
    replays: Annotated[bool, typer.Option("--replays", help="Keep every game there too.")] = False,
    only_list: Annotated[
        bool, typer.Option("--list", help="Show who is found with which files, and play nothing.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the standings as JSON.")] = False,
    seed: options.Seed = None,
    variant: options.Variant = None,
    jobs: options.Jobs = None,
    clock: options.Clock = options.USUAL_CLOCK,
    sandbox: Annotated[
        options.SandboxName | None, typer.Option(help="By default, the best that confines.")
    ] = None,
) -> None:
    """Play a whole tournament. If it is stopped, the same command goes on from where it was."""
    rules = options.game_named(game)
    players = rules.default_players if players is None else players
    setting = options.setting_from(rules, players, variant, clock, sandbox or "auto")
    asked = (game, rules.rules, setting.variant, setting.allowance, format, players, minutes, deals)
    typed_seed, seed, jobs = seed, options.seed_from(seed), jobs or usable_cores()

    with running_bots(), tempfile.TemporaryDirectory(prefix="snowpit-bots-") as scratch:
        field = gather(bots or [], entries or [], setting, Path(scratch))
        if only_list or any(entry.found for entry in field):
            rows = [["entrant", "files"], *([entry.name, entry.found] for entry in field)]
            typer.echo(f"{in_columns(rows, left={0, 1})}\n", err=not only_list)
        if only_list:
            return
        if not 2 <= len(field) <= MOST_ENTRANTS:
            wrong_usage(f"A tournament takes 2 to {MOST_ENTRANTS} bots, and this has {len(field)}.")
        field.sort(key=lambda entry: entry.name)
        identities = [(entry.name, entry.identity) for entry in field]
        fingerprint = sha256(ascii((asked, typed_seed, identities)).encode()).hexdigest()
        folder = out or Path(f"tournament-{game}-{fingerprint[:8]}")
        journal = _journal_in(folder, fingerprint)

        if heading := journal.heading:
            typer.echo(
                f"Going on from {counted(len(journal.played), 'result')} in {folder}.", err=True
            )
            playing = [entry for entry in field if entry.name in heading.names]
            field = _examined(playing, setting, players, None, jobs)
        else:
            field = _examined(field, setting, players, f"{seed}/trial", jobs)
            budget = None if minutes is None else minutes * 60 * min(jobs, usable_cores())
            heading = _heading(field, format, players, seed, budget, deals, fingerprint, jobs)
            folder.mkdir(parents=True, exist_ok=True)
            journal.add(heading)

        ready = {entry.name: entry.bot for entry in field if entry.bot}
        if missing := [name for name in heading.names if name not in ready]:
            bad(f"{', '.join(missing)} built before, but not now. Nothing has been lost.")
        seated = [ready[name] for name in heading.names]
        kept = folder / "replays" if replays else None
        event = LocalTournament(setting, heading.plan, seated, heading.seed, kept)
        _play(event, journal, jobs)
        from snowpit.cli.tournament_results import Results  # its report uses Django's templates

        results = Results(setting, heading, journal)
        typer.echo(results.json() if json else results.text())
        typer.echo(f"\nThe report: {results.write_report()}", err=True)


def _journal_in(folder: Path, fingerprint: str) -> Journal:
    try:
        journal = Journal(folder / "results.jsonl")
    except BadJournal as error:
        bad(error)
    if journal.heading and journal.heading.fingerprint != fingerprint:
        wrong_usage(
            f"{folder} holds a tournament with other bots or options. To go on with it, give the "
            "same ones. To start a new one, choose another folder with --out."
        )
    return journal


def _examined(
    field: list[Entry], setting: Setting, players: int, seed: str | None, jobs: int
) -> list[Entry]:
    examined = []
    run = examine(field, setting, players, seed, jobs)
    with progress_bar(len(field), "bots") as advance, closing(run):
        for entry in run:
            examined.append(entry)
            advance()
    for entry in examined:
        if entry.problem:
            typer.echo(f"{entry.name} cannot play:\n{indent(entry.problem, '  ')}\n", err=True)
    return examined


def _heading(
    field: list[Entry],
    format: Format,
    players: int,
    seed: str,
    budget: float | None,
    deals: int | None,
    fingerprint: str,
    jobs: int,
) -> Heading:
    sound = [entry for entry in field if not entry.problem]
    if len(sound) < 2:
        bad(f"Only {len(sound)} of the {len(field)} bots can play, and a tournament needs two.")
    Stream(seed, "seeding").shuffle(sound)  # a name must not be worth a bye
    costs = [entry.cost for entry in sound if entry.cost]
    lot = seed_hash(f"{seed}/lot")
    plan = fit_plan(format, costs, players, lot, budget=budget, deals=deals)
    seconds, matches = plan_seconds(plan, costs), count_matches(plan)
    minutes = max(1, round(seconds / min(jobs, usable_cores(), matches) / 60))
    typer.echo(
        f"{len(sound)} bots, {matches:,} {'match' if matches == 1 else 'matches'}: "
        f"about {counted(minutes, 'minute')}.",
        err=True,
    )
    if budget is not None and seconds > budget:
        typer.echo("That is past --minutes, but this format can be no shorter.", err=True)
    broken = {entry.name: entry.problem for entry in field if entry.problem}
    return Heading(fingerprint, seed, plan, [entry.name for entry in sound], broken)


def _play(event: LocalTournament, journal: Journal, jobs: int) -> None:
    total = count_matches(event.plan)
    try:
        with (
            progress_bar(total - len(journal.played), "matches") as advance,
            closing(event.play(journal, jobs)) as matches,
        ):
            for _ in matches:
                advance()
    except BaseException:
        done = len(journal.played)
        typer.echo(f"Stopped after {done} of {total} matches. The same command goes on.", err=True)
        raise
