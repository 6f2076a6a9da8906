"""The messages that a seat was sent in a game, made again from its replay."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena import seeds
from arena.games import OVER
from arena.parameters import Values
from arena.referee import messages
from arena.referee.player import Allowance, SeatRecord
from arena.replay import Replay, opening_length, walk


class Sent(NamedTuple):
    line: bytes
    id: int | None = None
    """This and the rest are for a turn."""
    step: int | None = None
    move: str | None = None
    """What the bot played, or None if it faulted here."""
    legal: Sequence[str] = ()


def transcript(
    replay: Replay,
    seat: int,
    allowance: Allowance,
    record: SeatRecord | None = None,
    turns_before: int = 0,
    values: Values | None = None,
) -> Iterator[Sent]:
    """The messages that a seat was sent in a verified replay, up to its fault if it had one.

    Only the seat's `record` knows how its clock ran; without one, it seems to have used no time.
    `turns_before` is how many its process had been sent in earlier games. `values` take the place
    of the parameters that it was sent.
    """
    if values is None:
        values = record.parameters if record else {}
    faulted_at = next((fault.step for fault in replay.result.faults if fault.seat == seat), None)
    clocks = dict(zip(record.steps, record.time_ms, strict=False)) if record else {}
    turns = events_sent = 0
    opening = opening_length(replay)
    for step, _, _, game in walk(replay):
        if step == 0:
            bot_seed = record.bot_seed if record else _bot_seed(replay, seat)
            yield Sent(messages.start(game, seat, bot_seed, allowance, values))
        if game.actor == OVER:
            yield Sent(messages.end(replay.result, game.events(seat, events_sent)))
        elif game.actor == seat and step >= opening and len(legal := game.legal()) > 1:
            turns += 1
            id = turns_before + turns
            time_ms = clocks.get(step, allowance.game_ms + turns * allowance.increment_ms)
            events, events_sent = game.events(seat, events_sent), len(game.log)
            line = messages.turn(id, time_ms, legal, game.view(seat), events)
            move = None if step == faulted_at else replay.steps[step]["move"]
            yield Sent(line, id, step, move, legal)
            if step == faulted_at:
                return


def _bot_seed(replay: Replay, seat: int) -> int:
    if replay.seed is None:
        return 0
    return seeds.bot_seed(replay.seed, replay.deal or 0, replay.rotation or 0, seat)
