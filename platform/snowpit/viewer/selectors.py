"""A match, arranged as its pages show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from string import ascii_uppercase

from arena.referee.player import SeatRecord
from snowpit.accounts.models import Reader
from snowpit.bots.models import Submission
from snowpit.matches.files import read_records
from snowpit.matches.models import FaultResult, GameResult, Match, Seat
from snowpit.matches.selectors import inspectable_seats


@dataclass(frozen=True)
class Entrant:
    seat: Seat
    letter: str
    name: str
    wins: int
    mean_score: float | None


@dataclass(frozen=True)
class SeatResult:
    """One seat of one game."""

    number: int
    entrant: Entrant
    score: int
    rank: int
    fault: FaultResult | None


@dataclass(frozen=True)
class GameRow:
    index: int
    deal: int
    rotation: int
    """Both count from 1, for people."""
    places: list[SeatResult]


@dataclass(frozen=True)
class PrivateRecord:
    place: SeatResult
    record: SeatRecord


def entrants_of(match: Match) -> list[Entrant]:
    seats = match.seats.all()
    table = [seat.submission for seat in seats]
    return [_entrant(seat, _name(seat.submission, table), match.results) for seat in seats]


def _name(submission: Submission, table: Sequence[Submission]) -> str:
    """The bot's name, with its version and its owner where they tell it from another."""
    bot = submission.bot
    namesakes = [each for each in table if each.bot.name == bot.name and each != submission]
    name = str(submission) if any(each.bot == bot for each in namesakes) else bot.name
    return f"{name} ({bot.owner.name})" if any(each.bot != bot for each in namesakes) else name


def _entrant(seat: Seat, name: str, results: Sequence[GameResult]) -> Entrant:
    played = [(game, game["seating"].index(seat.entrant)) for game in results]
    scores = [game["scores"][place] for game, place in played]
    wins = sum(game["ranks"][place] == 1 for game, place in played)
    mean_score = fmean(scores) if scores else None
    return Entrant(seat, ascii_uppercase[seat.entrant], name, wins, mean_score)


def games_of(match: Match, entrants: Sequence[Entrant]) -> list[GameRow]:
    """In the order of `match.results`."""
    return [
        GameRow(index, game["deal"] + 1, game["rotation"] + 1, _places(game, entrants))
        for index, game in enumerate(match.results)
    ]


def _places(game: GameResult, entrants: Sequence[Entrant]) -> list[SeatResult]:
    faults = {fault["seat"]: fault for fault in game["faults"]}
    scores, ranks = game["scores"], game["ranks"]
    return [
        SeatResult(seat, entrants[entrant], scores[seat], ranks[seat], faults.get(seat))
        for seat, entrant in enumerate(game["seating"])
    ]


def names_in(match: Match, index: int) -> list[str]:
    """One game's players, by seat."""
    entrants = entrants_of(match)
    return [entrants[entrant].name for entrant in match.results[index]["seating"]]


def by_deal(games: Sequence[GameRow]) -> list[list[GameRow]]:
    """Each deal's rotations. A trial that was cut short lacks some."""
    ordered = sorted(games, key=lambda game: (game.deal, game.rotation))
    return [list(rotations) for _, rotations in groupby(ordered, lambda game: game.deal)]


def pruned_records(reader: Reader, match: Match) -> list[Seat]:
    """The seats whose logs the reader could have seen, had they been kept."""
    pruned = [seat for seat in match.seats.all() if seat.records_pruned]
    allowed = inspectable_seats(reader).filter(match=match)
    return [seat for seat in pruned if seat in allowed]


def private_records(reader: Reader, match: Match, game: GameRow) -> list[PrivateRecord]:
    """One game's logs and timings, for the seats that the reader may see. House bots have none."""
    allowed = set(inspectable_seats(reader).filter(match=match).values_list("pk", flat=True))
    found = []
    for place in game.places:
        seat = place.entrant.seat
        if seat.pk in allowed and not seat.submission.is_house:
            records = read_records(seat)
            if game.index < len(records):
                found.append(PrivateRecord(place, records[game.index]))
    return found
