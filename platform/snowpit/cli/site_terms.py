"""Asks the author's site what it holds a bot to, and sets the table for a check by that."""

from dataclasses import replace

from arena.games import Game
from arena.local.bots import Setting
from snowpit.cli import options
from snowpit.cli.exits import wrong_usage
from snowpit.cli.remote import say, talking
from snowpit.client.credentials import chosen_site, usual_site
from snowpit.client.site import BadSetting, SiteError
from snowpit.client.terms import Terms, terms_of
from snowpit.version import version

_PATIENCE = 5


def fetch(game: str, ladder: str | None, address: str | None, offline: bool) -> Terms | None:
    """A site that was asked for must answer. The usual one need not: a check needs no network."""
    asked_for = ladder is not None or address is not None
    if offline and asked_for:
        wrong_usage("--offline asks no site, so it cannot go with --ladder or --site.")
    with talking():
        if asked_for:
            return _announced(terms_of(chosen_site(address), game, ladder))
        try:
            if not offline and (site := usual_site()):
                return _announced(terms_of(replace(site, patience=_PATIENCE), game, None))
        except (BadSetting, SiteError) as error:
            say(f"{error}\nSo this check has the usual limits, which your site may not.", err=True)
    return None


def table(
    terms: Terms | None,
    game: type[Game],
    players: int | None,
    variant: str | None,
    clock: str | None,
    sandbox: str,
) -> tuple[Setting, int]:
    """What the author gave comes first, then the ladder's conditions, then the usual ones."""
    if terms is None or (ladder := terms.ladder) is None:
        players = game.default_players if players is None else players
        clock = options.USUAL_CLOCK if clock is None else clock
        return options.setting_from(game, players, variant, clock, sandbox), players
    players = ladder.players if players is None else players
    clock = f"{ladder.game_ms}+{ladder.increment_ms}" if clock is None else clock
    setting = options.setting_from(game, players, variant or ladder.variant or None, clock, sandbox)
    allowance = replace(setting.allowance, startup_ms=ladder.startup_ms, memory_mb=ladder.memory_mb)
    return replace(setting, allowance=allowance), players


def _announced(terms: Terms) -> Terms:
    if terms.ladder:
        words = f"Checking as {terms.origin} would, on the ladder {terms.ladder.slug}."
    else:
        words = f"Checking as {terms.origin} would, but with the usual clock and memory."
    if terms.other_ladders:
        slugs = " or ".join(each.slug for each in terms.other_ladders[:5])
        words += f" For a ladder of your choice, add --ladder {slugs}."
    say(words, err=True)
    if terms.version not in (None, version()):
        say(
            f"It runs Snowpit {terms.version}, and this is {version()}. "
            f"To match it: pip install {terms.origin}/snowpit.tar.gz",
            err=True,
        )
    return terms
