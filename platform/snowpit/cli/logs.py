"""`snowpit logs`: what your bot printed on a site, and why it faulted."""

from dataclasses import dataclass
from typing import Annotated

import typer

from arena.referee.player import SeatRecord
from snowpit.cli import remote
from snowpit.cli.remote import say
from snowpit.client import matches
from snowpit.client.credentials import chosen_site
from snowpit.client.responses import Match, Seat, Submission
from snowpit.client.site import Site, SiteError

app = typer.Typer(add_completion=False)

_WHAT = "A bot of yours, for its newest version's latest match; or a match's address or number."


@dataclass
class _Logs:
    site: Site
    match: Match
    records: dict[int, list[SeatRecord]]
    game: int | None = None


@app.command(epilog="Example: snowpit logs my-bot --faults")
def logs(
    what: Annotated[str, typer.Argument(metavar="NAME|MATCH", help=_WHAT)],
    faults: Annotated[
        bool, typer.Option("--faults", help="Only faults, from the latest match with one.")
    ] = False,
    ladder: remote.Ladder = None,
    site_address: remote.SiteAddress = None,
) -> None:
    """Show your bot's logs, notes and faults in one match on a site."""
    with remote.talking():
        if matches.is_address(what) or (what.isdecimal() and not ladder):
            found = _of_match(what, site_address)
        else:
            found = _of_bot(chosen_site(site_address), what, ladder, faults)
    page = f"{found.site.origin}/matches/{found.match.id}/"
    names = {seat.entrant: seat.bot for seat in found.match.seats}
    accounts = [
        f"--- {names[entrant]}, {page}games/{game}/\n{account}"
        for entrant, records in found.records.items()
        for game, record in enumerate(records)
        if found.game in (None, game) and (record.fault or not faults)
        if (account := _account(record))
    ]
    nothing = "made no fault" if faults else "printed nothing, left no note and made no fault"
    say("\n".join(accounts) or f"Your bot {nothing} in {page}")


def _of_match(address: str, site_address: str | None) -> _Logs:
    site, match, game = matches.follow(address, site_address)
    if not (records := matches.own_records(site, match)):
        _check_kept(match, match.seats, "If it is yours, look at a later match.")
        raise SiteError(
            f"Only a bot's owner sees its logs, and none in match {match.id} is yours. "
            f"If one is, run `snowpit login {site.origin}`."
        )
    return _Logs(site, match, records, game)


def _of_bot(site: Site, name: str, ladder: str | None, faults: bool) -> _Logs:
    bot = remote.own_bot(site, name, ladder)
    newest = next(site.each("submissions/", Submission, bot=bot.id))
    outcome = "faults" if faults else None
    played = site.each("matches/", Match, submission=newest.id, status="finished", outcome=outcome)
    match = next(played, None)
    if match is None or not match.replays:
        lacks = "no match with a fault" if faults else "no match"
        say(f"{bot.name}, version {newest.version}, is {newest.status} and has {lacks} on record.")
        if newest.reason:
            say(newest.reason)
        raise typer.Exit
    seats = [seat for seat in match.seats if seat.submission == newest.id]
    _check_kept(match, seats, "A bot that prints less keeps them longer.")
    records = {seat.entrant: matches.records_of(site, match, seat.entrant) for seat in seats}
    return _Logs(site, match, records)


def _check_kept(match: Match, seats: list[Seat], advice: str) -> None:
    if pruned := [seat.bot for seat in seats if seat.records_pruned]:
        raise SiteError(f"The logs of {pruned[0]} in match {match.id} have been pruned. {advice}")


def _account(record: SeatRecord) -> str:
    lines = [f"Step {step}, note: {note}" for step, note in record.notes.items()]
    if record.log.strip():
        lines.append(record.log.rstrip())
    if fault := record.fault:
        lines.append(f"Step {fault.step}, fault: {fault.kind}. {fault.explanation} {fault.advice}")
    return "\n".join(lines)
