"""`snowpit download`: a site's replays, in bulk."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

import typer

from arena.games.wording import counted
from arena.local.private_records import private_records
from arena.referee.player import SeatRecord
from arena.replay import BadReplay, read_replay
from snowpit.cli import remote
from snowpit.cli.exits import wrong_usage
from snowpit.cli.progress import status_line
from snowpit.cli.replay_folder import keep_records
from snowpit.client import matches
from snowpit.client.credentials import chosen_site
from snowpit.client.responses import Match, Standing
from snowpit.client.site import NotFound, Site, SiteError

app = typer.Typer(add_completion=False)

Outcome = Literal["wins", "losses", "faults"]
_OUTCOME = "Only these of that bot's matches. A loss is a whole match scored below a half."


@app.command(epilog="Example: snowpit download lost --bot my-bot --outcome losses")
def download(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to put them.", file_okay=False)
    ],
    ladder: remote.Ladder = None,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Only this bot's.")] = None,
    owner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose that bot is, if several are so named.")
    ] = None,
    above: Annotated[
        int | None, typer.Option(metavar="RATING", help="Only those of bots rated above this.")
    ] = None,
    outcome: Annotated[Outcome | None, typer.Option(help=_OUTCOME)] = None,
    most: Annotated[
        int, typer.Option("--matches", min=1, max=10**9, metavar="N", help="The latest so many.")
    ] = 20,
    match: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="One match, by address or number.")
    ] = None,
    private: Annotated[
        bool, typer.Option("--private", help="Also keep your own bots' notes, logs and times.")
    ] = False,
    site_address: remote.SiteAddress = None,
) -> None:
    """Save the replays of a site's matches, one file a game. Those already saved are kept."""
    if bool(match) == bool(ladder or bot):
        wrong_usage("Say which matches: give either --match, or else --ladder or --bot.")
    if above is not None and not ladder:
        wrong_usage("A rating belongs to a ladder, so give --ladder as well.")
    if owner and not bot:
        wrong_usage("--owner says whose bot is meant, so give --bot as well.")
    if outcome and not bot and above is None:
        wrong_usage("An outcome is some bot's, so give --bot as well.")
    with remote.talking():
        if match:
            site, only, _ = matches.follow(match, site_address)
            wanted: Iterator[Match] = iter([only])
        else:
            site = chosen_site(site_address, needs_token=private)
            if ladder:
                _check_ladder(site, ladder, above)
            bot_id = remote.any_bot(site, bot, ladder, owner).id if bot else None
            query = {"ladder": ladder, "bot": bot_id, "above": above, "outcome": outcome}
            found = site.each("matches/", Match, status="finished", **query)
            wanted = islice((each for each in found if each.replays), most)
        own = {each.id for each in remote.own_bots(site, ladder)} if private else set()
        folder.mkdir(parents=True, exist_ok=True)
        saved = seen = 0
        try:
            with status_line() as show:
                for each in wanted:
                    seen += len(each.replays)
                    saved += _save(site, each, folder, own)
                    show(f"{counted(saved, 'replay')} saved")
        except (KeyboardInterrupt, SiteError):
            if saved:
                typer.echo(f"Saved {counted(saved, 'replay')}. Run this again to get the rest.")
            raise
    if outcome and not seen:
        whose = f"{bot} has" if bot else "Those bots have"
        typer.echo(f"{whose} no {outcome} on record. --outcome goes by whole matches.")
    already = f", beside {seen - saved} already there" if seen > saved else ""
    typer.echo(f"Saved {counted(saved, 'replay')} in {folder}{already}.")


def _check_ladder(site: Site, ladder: str, above: int | None) -> None:
    route = f"ladders/{quote(ladder, safe='')}/"
    try:
        site.get(route, dict[str, object])
    except NotFound:
        raise SiteError(f"There is no ladder {ladder!r}. See {site.origin} for them.") from None
    if above is None:
        return
    standings = list(site.each(f"{route}standings/", Standing))
    if not (names := [each.bot for each in standings if each.rating > above]):
        best = max((each.rating for each in standings), default=0)
        raise SiteError(f"No bot on {ladder} is rated above {above}. The best has {best:.0f}.")
    remote.say(f"Rated above {above}: {', '.join(names)}.", err=True)


def _save(site: Site, match: Match, folder: Path, own_bots: set[int]) -> int:
    stem = re.sub(r"[^a-z0-9-]", "", match.game)[:60]  # the site's word, so never a path
    files = [folder / f"{stem}-m{match.id}-{game:03}.json" for game in range(len(match.replays))]
    missing = {file for file in files if not file.exists()}
    if not missing:
        return 0
    saved, records = 0, _own_records(site, match, own_bots)
    for game, (file, replay) in enumerate(
        zip(files, matches.replays_of(site, match), strict=False)
    ):
        if file in missing:
            if game < len(records):
                _keep_records(file, replay, match, records[game])
            draft = file.with_suffix(".part")
            draft.write_bytes(replay + b"\n")
            draft.replace(file)
            saved += 1
    return saved


def _own_records(site: Site, match: Match, own_bots: set[int]) -> list[list[SeatRecord | None]]:
    """By game and then by seat."""
    own = [seat.entrant for seat in match.seats if seat.bot_id in own_bots]
    by_entrant = {each: dict(enumerate(matches.records_of(site, match, each))) for each in own}
    if not any(by_entrant.values()):
        return []
    results = match.results or site.get(f"matches/{match.id}/", Match).results
    return [
        [by_entrant.get(entrant, {}).get(game) for entrant in result.seating]
        for game, result in enumerate(results)
    ]


def _keep_records(file: Path, replay: bytes, match: Match, seats: list[SeatRecord | None]) -> None:
    with suppress(BadReplay):  # whatever opens it will say what is wrong
        steps = read_replay(replay).steps
        if records := private_records(steps, matches.allowance_of(match), seats):
            keep_records(file, records)
