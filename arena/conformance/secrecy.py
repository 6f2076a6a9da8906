"""Checks that nothing leaks.

Each plays a twin of the game, with one card or one sealed choice changed and all the other steps
the same. For as long as a seat has had no right to see a difference, all that it is told must be
the same in both. Those rights are read from `places` and `sealed`, never from `view`, `events` or
`sample`, which could only repeat their own mistakes.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from arena.conformance.playthrough import Playthrough, Step, as_sent, differing, require
from arena.games import CHANCE, Game, Json, RulesError
from arena.table.describing import table_of

TWINS = 12
"""For each playthrough and each check."""
CANDIDATES = 60


class Moment(NamedTuple):
    public: object
    """Who acts, and how many pieces lie in each place."""
    sights: list[object]
    """By seat: the pieces that it may look at."""
    told: list[Json]
    """By seat: everything that it could be sent."""
    sealed: set[int]


def check_hidden_pieces(playthrough: Playthrough) -> int:
    """A seat's messages do not depend on pieces that it has not seen."""
    rng, steps = playthrough.rng("hidden pieces"), playthrough.steps
    positions = enumerate(playthrough.walk())
    redraws = {at: game.draw(rng) for at, game in positions if game.actor == CHANCE}
    if not redraws or not any(game.places() for game in playthrough.walk()):
        return 0
    twins = [
        (at, record)
        for at in rng.choices(list(redraws), k=CANDIDATES)
        if (record := _altered(steps[at], redraws[at], rng)) != as_sent(steps[at])
    ]
    # Most twins soon need a card that has moved. Only those that last can find a late leak.
    any_twins, others = twins[: TWINS // 2], twins[TWINS // 2 :]
    others.sort(key=lambda twin: -twin[0] - sum(1 for _ in twin_of(playthrough, *twin)))
    real = list(_moments(playthrough.walk()))
    return sum(
        _compare(playthrough, real, at, record, chooser=None)
        for at, record in any_twins + others[: TWINS // 2]
    )


def check_sealed_choices(playthrough: Playthrough) -> int:
    """No seat learns of a choice until all are in."""
    rng, steps = playthrough.rng("sealed choices"), playthrough.steps
    turns = [(game.actor, list(game.legal()), set(game.sealed())) for game in playthrough.walk()]
    others = [
        (at, seat, move)
        for at, (seat, legal, _) in enumerate(turns[:-1])
        if seat in turns[at + 1][2]
        for move in legal
        if move != steps[at]
    ]
    real = list(_moments(playthrough.walk())) if others else []
    return sum(
        _compare(playthrough, real, at, move, chooser=seat)
        for at, seat, move in rng.sample(others, min(TWINS, len(others)))
    )


def _compare(
    playthrough: Playthrough, real: list[Moment], at: int, step: Step, chooser: int | None
) -> int:
    """Follow a twin beside the real game, and count the messages compared."""
    secret = "pieces that it has not seen" if chooser is None else f"seat {chooser}'s sealed choice"
    unaware, cases = set(range(playthrough.players)) - {chooser}, 0
    for ours, twin in zip(real[at:], _moments(twin_of(playthrough, at, step)), strict=False):
        if chooser is None:
            unaware = {seat for seat in unaware if ours.sights[seat] == twin.sights[seat]}
            if not unaware or ours.public != twin.public:
                break
        elif chooser not in ours.sealed:
            break
        for seat in unaware:
            leaks = differing(ours.told[seat], twin.told[seat])
            require(not leaks, f"seat {seat} can learn of {secret} from: {leaks}")
        cases += len(unaware)
    return cases


def twin_of(playthrough: Playthrough, at: int, step: Step) -> Iterator[Game]:
    """The game that takes `step` at index `at`: from just before, for as long as it is legal."""
    steps = [*playthrough.steps[:at], step, *playthrough.steps[at + 1 :]]
    with suppress(RulesError):
        yield from islice(playthrough.walk(steps), at, None)


def _moments(positions: Iterator[Game]) -> Iterator[Moment]:
    """One for each step taken after the first position."""
    logged = len(next(positions).log)
    for game in positions:
        yield _moment(game, logged)
        logged = len(game.log)


def _moment(game: Game, logged: int) -> Moment:
    places, seats = game.places(), range(game.players)
    return Moment(
        public=(game.actor, [len(place.pieces) for place in places]),
        sights=[
            [list(pieces) for pieces, seen_by in places if seen_by is None or seat in seen_by]
            for seat in seats
        ],
        told=[told_to(game, seat, logged) for seat in seats],
        sealed=set(game.sealed()),
    )


def told_to(game: Game, seat: int, logged: int) -> Json:
    # As text, so that even the order of a mapping's keys can give nothing away.
    return {
        "view": repr(game.view(seat)),
        "events": repr(game.events(seat, logged)),
        "legal": repr(game.legal() if game.actor == seat else None),
        "frame": repr(game.frame(seat)),
        "text": game.text(["someone"] * game.players, seat),
        "table": repr(table_of(game, seat, [f"Player {each}" for each in range(game.players)])),
    }


def _altered(record: Step, redraw: Json, rng: Random) -> Any:
    """The record with two of its values swapped, or with one taken from another draw."""
    altered = as_sent(record)
    slots, spares = list(_slots(altered)), list(_slots(as_sent(redraw)))
    if slots and spares:
        (holder, key), (other, other_key) = rng.choice(slots), rng.choice(slots * 3 + spares)
        holder[key], other[other_key] = other[other_key], holder[key]
    return altered


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    """Where each plain value is: the list or dict that holds it, and its key."""
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(part, dict | list):
            yield from _slots(part)
        else:
            yield value, key
