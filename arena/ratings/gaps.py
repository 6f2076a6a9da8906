"""The gaps between a game's house bots, which hold the scale of its ladders.

House bots count steps and not time, so a gap is the same on every machine. It is measured once, by
`python -m benchmarks.gaps`, and kept in the game's folder.
"""

import msgspec

from arena import parts
from arena.games import Game
from arena.house import stand_in
from arena.ratings.elo import START

FILE = "gaps.toml"


class Setting(msgspec.Struct, frozen=True):
    """All that a gap depends on, besides the versions of its two bots."""

    rules: int
    players: int
    variant: str
    anchor: str
    """The search plays out with this bot, so its strength changes with it."""

    @classmethod
    def of(cls, game: type[Game], players: int, variant: str) -> "Setting":
        return cls(game.rules, players, variant, stand_in(game).digest)


class Gap(msgspec.Struct):
    """How far `upper` is above `lower`, the house bot before it. Both are digests."""

    setting: Setting
    lower: str
    upper: str
    points: float = 0.0
    margin: float = 0.0
    deals: int = 0
    shares: float = 0.0
    """Summed over the deals, as are their `squares`, so that a measurement can be added to."""
    squares: float = 0.0


class _File(msgspec.Struct):
    gap: list[Gap] = []


def read_gaps(game: type[Game]) -> list[Gap]:
    if (file := parts.path(game, FILE)) is None:
        return []
    try:
        return msgspec.toml.decode(file.read_text("utf-8-sig"), type=_File).gap
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise parts.broken(game, FILE, str(error)) from None


def held_ratings(gaps: list[Gap], setting: Setting) -> dict[str, float]:
    """By digest: the anchor, and each house bot that a chain of measured gaps ties to it."""
    held = {setting.anchor: START}
    fitting = [gap for gap in gaps if gap.setting == setting]
    for _ in fitting:
        for gap in fitting:
            if gap.lower in held:
                held.setdefault(gap.upper, round(held[gap.lower] + gap.points, 1))
            elif gap.upper in held:
                held[gap.lower] = round(held[gap.upper] - gap.points, 1)
    return held
