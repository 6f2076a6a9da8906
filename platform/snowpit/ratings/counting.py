"""Adding a match to its season's totals, or taking it out. The caller holds the ladder's lock."""

from collections.abc import Sequence

from django.db.models import F

from arena.ratings import elo
from arena.ratings.pairs import Tally, meetings
from snowpit.ladders.models import Season
from snowpit.matches.models import Match, Seat
from snowpit.ratings.models import HeadToHead, Rating
from snowpit.ratings.repeats import count_games

_TOTALS = ["wins", "ties", "losses", "matches_won", "matches_tied", "matches_lost", "repeats"]
_COUNTS = ["games", "repeats", "faults", "fruitless"]


def count(match: Match, seats: Sequence[Seat]) -> None:
    ratings = _add(match, seats, sign=1)
    rated = {pk: elo.Rated(r.value, r.games - match.games) for pk, r in ratings.items()}
    table = [rated[pk] for pk in _table(seats)]
    for ranks in match.ranks_by_entrant():
        elo.update(table, ranks)
    for seat, pk in zip(seats, _table(seats), strict=True):
        rating = ratings[pk]
        if not rating.is_held:
            rating.value = round(rated[pk].rating, 1)
        # Quick to rise and slow to fall, since a low guess makes a match far too long.
        rating.game_seconds = max(seat.game_seconds, (rating.game_seconds + seat.game_seconds) / 2)
        rating.start_seconds = seat.start_seconds
    # An upsert, to store them all in one query.
    Rating.objects.bulk_create(
        ratings.values(),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["value", *_COUNTS, "game_seconds", "start_seconds"],
    )


def uncount(match: Match) -> None:
    """Take a match out of the totals. The next fit corrects the ratings."""
    for rating in _add(match, list(match.seats.all()), sign=-1).values():
        rating.save(update_fields=_COUNTS)


def revise(season_id: int) -> None:
    """Ask for a new fit."""
    Season.objects.filter(pk=season_id).update(revision=F("revision") + 1)


def _table(seats: Sequence[Seat]) -> list[int]:
    return [seat.rating_id for seat in seats if seat.rating_id]


def _add(match: Match, seats: Sequence[Seat], sign: int) -> dict[int, Rating]:
    """Change the head-to-head totals, and give back the ratings with their counts changed."""
    assert match.season_id
    table, tally = _table(seats), Tally()
    tally.add(table, match.ranks_by_entrant())
    repeats, met = count_games(match.season_id, match.fingerprints(table), sign), meetings(table)
    known = HeadToHead.objects.filter(first__in=table, second__in=table)
    stored = known.values_list("first", "second", *_TOTALS)
    before = {(first, second): totals for first, second, *totals in stored}
    rows = []
    for pair in tally.pairs():
        totals = before.get(pair[:2], [0] * len(_TOTALS))
        change = (*pair[2:], *pair.as_one_match()[2:], repeats * met[pair[:2]])
        after = {name: t + sign * c for name, t, c in zip(_TOTALS, totals, change, strict=True)}
        rows.append(
            HeadToHead(season_id=match.season_id, first_id=pair[0], second_id=pair[1], **after)
        )
    HeadToHead.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["first", "second"],
        update_fields=_TOTALS,
    )
    revise(match.season_id)

    ratings = Rating.objects.in_bulk(table)
    for rating in ratings.values():
        rating.games += sign * match.games
        rating.repeats += sign * repeats
        rating.fruitless = rating.fruitless + 1 if sign > 0 and repeats == match.games else 0
        rating.faults += sign * sum(seat.faults for seat in seats if seat.rating_id == rating.pk)
    return ratings
