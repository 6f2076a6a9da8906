"""What the commands that talk to a site have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from arena.referee.log import printable
from snowpit.cli.exits import bad, ending_plainly, wrong_usage
from snowpit.client.responses import Bot, Team
from snowpit.client.site import BadSetting, Site, SiteError

_CHOICES_SHOWN = 10

SiteAddress = Annotated[
    str | None,
    typer.Option("--site", metavar="URL", help="By default, the last that you logged in to."),
]
Ladder = Annotated[str | None, typer.Option(metavar="SLUG", help="Only on this ladder.")]


@contextmanager
def talking() -> Iterator[None]:
    try:
        with ending_plainly():
            yield
    except BadSetting as error:
        wrong_usage(error)
    except SiteError as error:
        bad(printable(str(error)))


def say(text: str, err: bool = False) -> None:
    """Print text that came from a site, without any control characters in it."""
    typer.echo(printable(text), err=err)


def own_bots(site: Site, ladder: str | None) -> list[Bot]:
    return list(site.each("bots/", Bot, ladder=ladder, mine="true"))


def own_bot(site: Site, name: str, ladder: str | None) -> Bot:
    bots = own_bots(site, ladder)
    named = [bot for bot in bots if bot.name.casefold() == name.casefold()]
    if len(ladders := dict.fromkeys(bot.ladder for bot in named)) > 1:
        choices = " or ".join(ladders)
        raise BadSetting(printable(f"You have several bots called {name}. Add --ladder {choices}."))
    if not named:
        yours = ", ".join(dict.fromkeys(bot.name for bot in bots))
        advice = f"Yours: {yours}." if bots else "Upload one with `snowpit submit`."
        raise BadSetting(printable(f"You have no bot called {name!r} there. {advice}"))
    # You and your teams may share a name on one ladder, but only one of you plays there.
    return next((bot for bot in named if bot.status in ("active", "pending")), named[0])


def any_bot(site: Site, name: str, ladder: str | None, owner: str | None) -> Bot:
    """The reader's own of that name, unless an owner is named, or else the only one in sight."""
    if site.token and not owner:
        own = own_bots(site, ladder)
        if any(bot.name.casefold() == name.casefold() for bot in own):
            return own_bot(site, name, ladder)
    found = site.each("bots/", Bot, ladder=ladder, owner=owner, search=name)
    named = [bot for bot in found if bot.name.casefold() == name.casefold()]
    if not named:
        whose = f" of {owner}'s" if owner else ""
        raise BadSetting(f"There is no bot{whose} called {name!r} that you may see there.")
    for option, choices in (
        ("--ladder", dict.fromkeys(bot.ladder for bot in named)),
        ("--owner", dict.fromkeys(bot.owner for bot in named)),
    ):
        if len(choices) > 1:
            which = " or ".join(list(choices)[:_CHOICES_SHOWN])
            raise BadSetting(printable(f"Several bots are called {name}. Add {option} {which}."))
    return named[0]


def own_team(site: Site, name: str) -> Team:
    teams = list(site.each("teams/", Team))
    if named := [team for team in teams if team.name.casefold() == name.casefold()]:
        return named[0]
    yours = ", ".join(team.name for team in teams)
    advice = f"Yours: {yours}." if teams else f"Start or join one at {site.origin}/teams/."
    raise BadSetting(printable(f"You are in no team called {name!r}. {advice}"))
