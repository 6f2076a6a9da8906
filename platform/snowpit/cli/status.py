"""`snowpit status`: how your bots stand on a site."""

from collections.abc import Iterator
from typing import Annotated

import typer

from snowpit.cli import remote
from snowpit.cli.columns import in_columns, rating_cells
from snowpit.cli.remote import say
from snowpit.client.credentials import chosen_site
from snowpit.client.responses import Bot, Standing, Submission
from snowpit.client.site import Site

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit status my-bot")
def status(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="One bot, to list all its versions.")
    ] = None,
    ladder: remote.Ladder = None,
    site_address: remote.SiteAddress = None,
) -> None:
    """Show your bots on a site: each one's newest version, and the one that plays."""
    with remote.talking():
        site = chosen_site(site_address)
        bots = [remote.own_bot(site, name, ladder)] if name else remote.own_bots(site, ladder)
        versions = [each for bot in bots for each in _versions(site, bot, every=bool(name))]
        rows = [_row(site, version) for version in versions]
    if not rows:
        say(f"You have no bots {f'on {ladder} ' if ladder else ''}at {site.origin} yet.")
        return
    heads = [
        "ladder",
        "bot",
        "owner",
        "version",
        "status",
        "rank",
        "rating",
        "95% interval",
        "games",
    ]
    say(in_columns([heads, *rows], left={0, 1, 2, 4}))
    for version in versions:
        if version.reason:
            say(f"\n{version.name}, version {version.version}:\n{version.reason}")


def _versions(site: Site, bot: Bot, every: bool) -> Iterator[Submission]:
    for age, version in enumerate(site.each("submissions/", Submission, bot=bot.id)):
        if every or age == 0 or version.status == "active":
            yield version


def _row(site: Site, version: Submission) -> list[str]:
    state = version.stage if version.status == "pending" else version.status
    row = [version.ladder, version.name, version.owner, str(version.version), state]
    if version.status == "active":
        route = f"ladders/{version.ladder}/standings/"
        for each in site.each(route, Standing, search=version.name):
            if each.submission == version.id:
                figures = rating_cells(each.rating, each.interval, each.games, each.provisional)
                return [*row, str(each.rank) if each.games else "-", *figures]
    return row + [""] * 4
