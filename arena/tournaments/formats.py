"""The table of formats, with `draw` for who plays next and `place` for the standings."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from arena.tournaments import final, knockout, round_robin, swiss
from arena.tournaments.certainty import clearly_stronger
from arena.tournaments.plans import PlanRequest, Stage
from arena.tournaments.record import Format, Merit, Placing, Plan, Record, Seating
from arena.tournaments.scores import HeadToHead


class Rules(Protocol):
    """What a format's module holds."""

    @property
    def TITLE(self) -> str: ...

    @property
    def SUMMARY(self) -> str: ...

    @property
    def PLACING(self) -> tuple[str, ...]:
        """What decides a place, and then each tie-break, in words."""

    def plans(self, request: PlanRequest) -> Iterator[Plan]:
        """Every plan that it could follow, the largest first."""

    def stages(self, plan: Plan) -> Iterator[Stage]:
        """The matches that a plan has, if nobody leaves."""

    def draw(self, plan: Plan, record: Record) -> list[Seating]: ...

    def counted(self, record: Record) -> list[Seating]:
        """The tables, less any results that went with those who left."""

    def merits(self, plan: Plan, record: Record) -> dict[int, Merit]: ...

    def first_round_resting_on(self, plan: Plan, round: int) -> int | None:
        """From which round on the draw must be made again, if a result of `round` is annulled."""


FORMATS: Mapping[Format, Rules] = {
    "round-robin": round_robin,
    "swiss": swiss,
    "knockout": knockout,
    "final": final,
}


def draw(plan: Plan, record: Record) -> list[Seating]:
    """All the tables that can be drawn now. None while a result is awaited, or once it is over.

    When someone leaves, the caller puts `table.without(gone)` for each table not yet played.
    """
    if len(record.remaining(plan)) < 2 or not all(table.is_settled for table in record.tables):
        return []
    return FORMATS[plan.format].draw(plan, record)


def place(plan: Plan, record: Record) -> list[Placing]:
    """The standings so far, best first, of those who have not left."""
    rules = FORMATS[plan.format]
    merits, tables = rules.merits(plan, record), rules.counted(record)
    results = HeadToHead(tables)
    ratings = results.ratings()
    games = [0] * plan.entrants
    for table in tables:
        if table.result and table.deals and len(seated := table.entrants) > 1:
            for entrant in seated:
                games[entrant] += table.result.games

    order = sorted(merits, key=lambda entrant: merits[entrant].key, reverse=True)
    stronger = clearly_stronger(plan.entrants, results.table_size, results.pairs(), ratings)
    stronger = stronger[order][:, order]
    places: list[Placing] = []
    for index, entrant in enumerate(order):
        tied = index > 0 and merits[entrant].key == merits[order[index - 1]].key
        rank = places[-1].rank if tied else index + 1
        best, worst = 1 + int(stronger[:, index].sum()), len(order) - int(stronger[index].sum())
        rating, margin = ratings.get(entrant, (None, None))
        places.append(
            Placing(
                entrant,
                rank,
                merits[entrant].score,
                games[entrant],
                rating,
                margin,
                could_be=(min(best, rank), max(worst, rank)),
                too_close=index + 1 < len(order) and not stronger[index, index + 1],
                repeats=results.repeats[entrant],
            )
        )
    return places
