"""A ladder's results as a file, and its standings recomputed from nothing else.

The file is JSON lines: a `Heading`, then a `MatchResult` for each match that counts.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

import msgspec

from arena.ratings.elo import interval, is_provisional
from arena.ratings.leagues import Boss, Duels
from arena.ratings.pairs import Tally, as_totals, discounted, meetings
from arena.ratings.repeats import Seen
from arena.ratings.scale import UNRATED, Scale, rate
from arena.seeds import seed_hash

Line = TypeVar("Line")


class BadExport(ValueError):
    pass


class Listed(msgspec.Struct):
    """A row of the standings. Identical uploads by one owner have the same `rating_id`."""

    rating_id: int
    bot: str
    owner: str
    version: int


class Heading(msgspec.Struct):
    format: Literal[1]
    ladder: str
    season: int
    players: int
    anchor: int
    disqualified: list[int]
    listed: list[Listed]
    matches: int
    # A season that closed before there were leagues has none of these.
    house: list[int] = []
    held: dict[int, Annotated[float, msgspec.Meta(ge=-10_000, le=10_000)]] = {}
    bosses: list[Boss] = []


class MatchResult(msgspec.Struct, omit_defaults=True):
    id: int
    seed: str
    seed_hash: str
    table: list[int]
    ranks: list[list[int]]
    """For each game, in the order of `table`."""
    fingerprints: list[str] = []
    """For each game, unless none can be a repeat."""


class Standing(msgspec.Struct):
    rank: int
    bot: str
    owner: str
    version: int
    rating: float
    interval: tuple[float, float] | None
    games: int
    provisional: bool
    league: str | None
    repeats: int


def recompute(lines: Iterable[str]) -> list[Standing]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    heading = _read(*next(numbered, (1, "")), Heading)
    tally, games = Tally(), Counter[int]()
    duels = Duels(heading.bosses)
    earlier, repeats, pairs_repeats = Seen(), Counter[int](), Counter[tuple[int, int]]()
    seen: set[int] = set()
    for number, line in numbered:
        match = _read(number, line, MatchResult)
        if problem := _problem(match, heading, seen):
            raise BadExport(f"Line {number}: match {match.id} {problem}.")
        seen.add(match.id)
        tally.add(match.table, match.ranks)
        if repeated := earlier.add(match.fingerprints):
            repeats.update(dict.fromkeys(match.table, repeated))
            pairs_repeats.update({pair: n * repeated for pair, n in meetings(match.table).items()})
        duels.add_match(match.table, match.ranks)
        games.update(dict.fromkeys(match.table, len(match.ranks)))
    if len(seen) != heading.matches:
        raise BadExport(f"The file should hold {heading.matches} matches, and holds {len(seen)}.")

    for pair in tally.pairs():
        duels.discount(pair.first, pair.second, pairs_repeats[pair[:2]] / max(1, sum(pair[2:])))
    barred = set(heading.disqualified)
    pairs = [pair for pair in tally.pairs() if barred.isdisjoint(pair[:2])]
    totals = discounted(as_totals(pairs), [pairs_repeats[pair[:2]] for pair in pairs])
    estimates = rate(totals, Scale(heading.players, heading.anchor, heading.held, heading.house))
    standings: list[Standing] = []
    for row in heading.listed:
        rating, margin, _ = estimates.get(row.rating_id, UNRATED)
        played, repeated = games[row.rating_id], repeats[row.rating_id]
        provisional = is_provisional(played - repeated, margin)
        figures = rating, interval(rating, margin), played, provisional
        league = duels.league(row.rating_id, played)
        standings.append(Standing(0, row.bot, row.owner, row.version, *figures, league, repeated))
    standings.sort(key=lambda standing: (_order(standing), -standing.rating))
    places: dict[float, int] = {}
    for place, standing in enumerate(standings, 1):
        standing.rank = places.setdefault(_order(standing), place)
    return standings


def _order(standing: Standing) -> float:
    """Those with no games come last."""
    return -standing.rating if standing.games else float("inf")


def _read(number: int, line: str, shape: type[Line]) -> Line:
    try:
        return msgspec.json.decode(line, type=shape)
    except msgspec.DecodeError as error:
        raise BadExport(f"Line {number} is not part of a ladder's results: {error}.") from None


def _problem(match: MatchResult, heading: Heading, seen: set[int]) -> str | None:
    if match.id in seen:
        return "appears twice"
    if seed_hash(match.seed) != match.seed_hash:
        return "has a seed that does not give its published hash"
    if any(len(row) != heading.players for row in [match.table, *match.ranks]):
        return f"does not have {heading.players} seats"
    if len(match.fingerprints) not in (0, len(match.ranks)):
        return "does not have a fingerprint for each game"
    return None
