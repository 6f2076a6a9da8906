"""`snowpit download`: a site's replays, in bulk."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

import typer

from arena.games.wording import counted
from snowpit.cli import remote
from snowpit.cli.exits import wrong_usage
from snowpit.cli.progress import status_line
from snowpit.client import matches
from snowpit.client.credentials import chosen_site
from snowpit.client.responses import Match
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
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Only this bot of yours.")] = None,
    outcome: Annotated[Outcome | None, typer.Option(help=_OUTCOME)] = None,
    most: Annotated[
        int, typer.Option("--matches", min=1, max=10**9, metavar="N", help="The latest so many.")
    ] = 20,
    match: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="One match, by address or number.")
    ] = None,
    site_address: remote.SiteAddress = None,
) -> None:
    """Save the replays of a site's matches, one file a game. Those already saved are kept."""
    if bool(match) == bool(ladder or bot):
        wrong_usage("Say which matches: give either --match, or else --ladder or --bot.")
    if outcome and not bot:
        wrong_usage("An outcome is some bot's, so give --bot as well.")
    with remote.talking():
        if match:
            site, only, _ = matches.follow(match, site_address)
            wanted = iter([only])
        else:
            site = chosen_site(site_address, needs_token=bool(bot))
            wanted = islice(_latest(site, ladder, bot, outcome), most)
        folder.mkdir(parents=True, exist_ok=True)
        saved = seen = 0
        try:
            with status_line() as show:
                for each in wanted:
                    seen += len(each.replays)
                    saved += _save(site, each, folder)
                    show(f"{counted(saved, 'replay')} saved")
        except (KeyboardInterrupt, SiteError):
            if saved:
                typer.echo(f"Saved {counted(saved, 'replay')}. Run this again to get the rest.")
            raise
    if outcome and not seen:
        typer.echo(f"{bot} has no {outcome} on record. --outcome goes by whole matches.")
    already = f", beside {seen - saved} already there" if seen > saved else ""
    typer.echo(f"Saved {counted(saved, 'replay')} in {folder}{already}.")


def _latest(
    site: Site, ladder: str | None, bot: str | None, outcome: str | None
) -> Iterator[Match]:
    if ladder:
        try:
            site.get(f"ladders/{quote(ladder, safe='')}/", dict[str, object])
        except NotFound:
            raise SiteError(f"There is no ladder {ladder!r}. See {site.origin} for them.") from None
    bot_id = remote.own_bot(site, bot, ladder).id if bot else None
    for match in site.each(
        "matches/", Match, status="finished", ladder=ladder, bot=bot_id, outcome=outcome
    ):
        if match.replays:
            yield match


def _save(site: Site, match: Match, folder: Path) -> int:
    stem = re.sub(r"[^a-z0-9-]", "", match.game)[:60]  # the site's word, so never a path
    files = [folder / f"{stem}-m{match.id}-{game:03}.json" for game in range(len(match.replays))]
    missing = {file for file in files if not file.exists()}
    if not missing:
        return 0
    saved = 0
    for file, replay in zip(files, matches.replays_of(site, match), strict=False):
        if file in missing:
            draft = file.with_suffix(".part")
            draft.write_bytes(replay + b"\n")
            draft.replace(file)
            saved += 1
    return saved
