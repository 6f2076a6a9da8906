"""What a site will hold an upload to."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote

from arena.intake import IntakeLimits
from snowpit.client.responses import Account, Ladder, Offer, Version
from snowpit.client.site import BadSetting, NotFound, Site


@dataclass(frozen=True)
class Terms:
    origin: str
    version: str | None
    limits: IntakeLimits
    offers: dict[str, Offer]
    """Empty while the site has no worker."""
    ladder: Ladder | None
    other_ladders: list[Ladder]


def terms_of(site: Site, game: str, slug: str | None) -> Terms:
    """With no slug, the ladder is the game's only open one, or else the one named after it."""
    limits = site.get("account/", Account).quotas.limits
    offers = {offer.id: offer for offer in site.each("languages/", Offer)}
    version = None
    with suppress(NotFound):  # the first release does not say
        version = site.get("version/", Version).version
    if slug is not None:
        return Terms(site.origin, version, limits, offers, _named(site, game, slug), [])
    ladders = list(site.each("ladders/", Ladder, game=game, is_open="true"))
    ladder = next((each for each in ladders if each.slug == game or len(ladders) == 1), None)
    others = [each for each in ladders if each != ladder]
    return Terms(site.origin, version, limits, offers, ladder, others)


def _named(site: Site, game: str, slug: str) -> Ladder:
    try:
        ladder = site.get(f"ladders/{quote(slug, safe='')}/", Ladder)
    except NotFound:
        raise BadSetting(f"{site.origin} has no ladder {slug!r} that you may see.") from None
    if ladder.game != game:
        raise BadSetting(f"The ladder {slug!r} is for {ladder.game!r}, and not for {game}.")
    return ladder
