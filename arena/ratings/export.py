"""A ladder's results as a file, and its standings recomputed from nothing else.

The file is JSON lines: a `Heading`, then a `MatchResult` for each match that counts.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeVar

import msgspec

from arena.ratings.elo import PROVISIONAL_GAMES, START, interval
from arena.ratings.fit import fit
from arena.ratings.pairs import Tally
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


class MatchResult(msgspec.Struct):
    id: int
    seed: str
    seed_hash: str
    table: list[int]
    ranks: list[list[int]]
    """For each game, in the order of `table`."""


class Standing(msgspec.Struct):
    rank: int
    bot: str
    owner: str
    version: int
    rating: float
    interval: tuple[float, float] | None
    games: int
    provisional: bool


def recompute(lines: Iterable[str]) -> list[Standing]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    heading = _read(*next(numbered, (1, "")), Heading)
    tally, games = Tally(), Counter[int]()
    seen: set[int] = set()
    for number, line in numbered:
        match = _read(number, line, MatchResult)
        if problem := _problem(match, heading, seen):
            raise BadExport(f"Line {number}: match {match.id} {problem}.")
        seen.add(match.id)
        tally.add(match.table, match.ranks)
        games.update(dict.fromkeys(match.table, len(match.ranks)))
    if len(seen) != heading.matches:
        raise BadExport(f"The file should hold {heading.matches} matches, and holds {len(seen)}.")

    barred = set(heading.disqualified)
    pairs = [pair for pair in tally.pairs() if barred.isdisjoint(pair[:2])]
    estimates = fit(pairs, heading.players, heading.anchor)
    standings: list[Standing] = []
    for row in heading.listed:
        rating, margin = estimates.get(row.rating_id, (START, None))
        played = games[row.rating_id]
        bounds, provisional = interval(rating, margin), played < PROVISIONAL_GAMES
        standings.append(
            Standing(0, row.bot, row.owner, row.version, rating, bounds, played, provisional)
        )
    standings.sort(key=_order)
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
    return None
