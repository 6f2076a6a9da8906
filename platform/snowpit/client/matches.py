"""A site's matches: their addresses, their replays and a bot's own records."""

import re
from typing import NamedTuple

from msgspec import Raw

from arena.referee.player import Allowance, SeatRecord
from snowpit.client.credentials import chosen_site, linked_site
from snowpit.client.responses import Match
from snowpit.client.site import BadSetting, NotFound, Site, SiteError

_PATH = re.compile(r"(?s)/matches/([0-9]{1,18})(?:/(?:games|replays)/([0-9]{1,4}))?/?(?:[?#].*)?$")


class Link(NamedTuple):
    site: Site
    match: Match
    game: int | None
    """The index of one of its games, if the address names one."""


def is_address(text: str) -> bool:
    return bool(re.match("(?i)https?://", text) or _PATH.search(text))


def follow(address: str, site_address: str | None = None) -> Link:
    """A match, from its number on the chosen site or from the address of one of its pages."""
    if re.fullmatch("[0-9]{1,18}", address):
        site, number, game = chosen_site(site_address, needs_token=False), address, None
    else:
        site = linked_site(address)
        found = _PATH.search(address.strip())
        if not found:
            raise BadSetting(f"That is not a match's address, like {site.origin}/matches/12/.")
        number, game = found[1], int(found[2]) if found[2] else None
    try:
        match = site.get(f"matches/{number}/", Match)
    except NotFound:
        raise SiteError(
            f"{site.origin} has no match {number} that you may see: check the number, "
            "or log in as the owner of one of its bots."
        ) from None
    if not match.replays:
        why = "its replays have been pruned" if match.results else f"it is {match.status}"
        raise SiteError(f"Match {match.id} has no games to give: {why}. Choose another.")
    if game is not None and game >= len(match.replays):
        raise SiteError(f"Match {match.id} has only the games 0 to {len(match.replays) - 1}.")
    return Link(site, match, game)


def replays_of(site: Site, match: Match) -> list[bytes]:
    return [bytes(replay) for replay in site.get(f"matches/{match.id}/replays/", list[Raw])]


def allowance_of(match: Match) -> Allowance:
    return Allowance(match.startup_ms, match.game_ms, match.increment_ms, match.memory_mb)


def records_of(site: Site, match: Match, entrant: int) -> list[SeatRecord]:
    """A bot's private record of each game, or none if the bot is not the reader's."""
    try:
        return site.get(f"matches/{match.id}/seats/{entrant}/records/", list[SeatRecord])
    except NotFound:
        return []


def own_records(site: Site, match: Match) -> dict[int, list[SeatRecord]]:
    """The records of the reader's own bots in a match, by entrant."""
    records = {seat.entrant: records_of(site, match, seat.entrant) for seat in match.seats}
    return {entrant: kept for entrant, kept in records.items() if kept}
