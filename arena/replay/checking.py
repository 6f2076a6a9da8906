"""Plays a replay through the rules."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec

from arena import seeds
from arena.games import CHANCE, OVER, Game, Json, RulesError, find_game
from arena.games.traits import has_luck
from arena.openings import draw_opening
from arena.replay import recording
from arena.replay.format import BadReplay, Replay, is_opening, opening_length, result_of


class OnlyWatchable(BadReplay):
    """Its rules are not here. It can be walked, from what it recorded, but not checked."""


class Position(NamedTuple):
    steps_taken: int
    step: Json | None
    """The one that led here. None at the start."""
    events: list[Json]
    """What that step added to the game's log."""
    game: Game
    """The same object at every position: take its `frame` or a `copy` before going on."""


def walk(replay: Replay) -> Iterator[Position]:
    """The start, and then the position after each step, up to the first that breaks a rule."""
    try:
        game = _new_game(replay)
    except RulesError as error:
        raise BadReplay(str(error)) from None
    yield Position(0, None, game.log.copy(), game)
    for index, step in enumerate(replay.steps):
        logged = len(game.log)
        try:
            _take(step, game)
        except RulesError as error:
            raise BadReplay(str(error), index) from None
        yield Position(index + 1, step, game.log[logged:], game)


def verify(replay: Replay) -> None:
    """Check every step, the faults and the result; and, where the seed is given, the deals."""
    due, records = None, 0
    for index, step, _, game in walk(replay):
        if isinstance(game, recording.Recorded):
            raise OnlyWatchable(game.why_unchecked())
        if index == 0:
            _check_opening(replay, game)
        if step and due is not None and not _same(step["chance"], due):
            raise BadReplay("This chance record does not follow from the seed.", index - 1)
        due = None
        if game.actor == CHANCE and replay.seed is not None and replay.deal is not None:
            due = game.draw(seeds.chance_stream(replay.seed, replay.deal, records))
            records += 1
    if game.actor != OVER:
        raise BadReplay(f"The steps stop here, but {_what_is_due(game)}.", len(replay.steps))
    _check_faults(replay)
    stated, earned = replay.result, result_of(game, replay.result.faults)
    for name in ("scores", "ranks"):
        if getattr(stated, name) != getattr(earned, name):
            raise BadReplay(
                f"The result is wrong: it has the {name} {getattr(stated, name)!s:.100}, "
                f"and the steps give {getattr(earned, name)}."
            )


def _new_game(replay: Replay) -> Game:
    players, variant = len(replay.players), replay.variant
    if replay.openspiel:
        return recording.new_game(replay.game, players, variant, replay.steps, replay.openspiel)
    return find_game(replay.game, replay.rules)(players, variant)


def _take(step: Any, game: Game) -> None:
    match step:
        case _ if game.actor == OVER:
            raise RulesError("The game is over, but the steps go on.")
        case {"chance": dict(), "move": _}:
            raise RulesError("A step is a chance record or a move, and this is both.")
        case {"chance": dict(record)}:
            if game.actor != CHANCE:
                raise RulesError(f"This is a chance record, but {_what_is_due(game)}.")
            game.apply_chance(record)
        case {"seat": int(seat), "move": str(move)} if not isinstance(seat, bool):
            if seat != game.actor or seat < 0:
                raise RulesError(f"Seat {seat} moves, but {_what_is_due(game)}.")
            game.apply(move)
        case _:
            raise RulesError("It is neither a `chance` record, nor a `seat` and its `move`.")


def _what_is_due(game: Game) -> str:
    return "a chance record is due" if game.actor == CHANCE else f"it is seat {game.actor}'s turn"


def _same(record: Json, drawn: Json) -> bool:
    """Whether the two agree as JSON, which has no tuples. The record may have more fields."""
    as_json = msgspec.json.decode(msgspec.json.encode(drawn))
    return all(record.get(name) == value for name, value in as_json.items())


def _check_opening(replay: Replay, game: Game) -> None:
    """A replay may have none, since `snowpit play` starts from the game's first position."""
    marked = replay.steps[: opening_length(replay)]
    for index, step in enumerate(replay.steps):
        if is_opening(step) and (index >= len(marked) or has_luck(type(game))):
            raise BadReplay("A random opening comes first, in a game that has no luck.", index)
    if marked and replay.seed is not None and replay.deal is not None:
        due = draw_opening(type(game), game.players, game.variant, replay.seed, replay.deal)
        for index, (step, drawn) in enumerate(zip_longest(marked, due)):
            if not (step and drawn and _same(step, drawn)):
                raise BadReplay("The opening does not follow from the seed.", index)


def _check_faults(replay: Replay) -> None:
    faulted = set()
    for fault in replay.result.faults:
        step = replay.steps[fault.step] if 0 <= fault.step < len(replay.steps) else {}
        if "move" not in step or step.get("seat") != fault.seat or is_opening(step):
            raise BadReplay(
                f"The result is wrong: it has seat {fault.seat} fault at step {fault.step}, "
                "which is not a move of that seat."
            )
        if fault.seat in faulted:
            raise BadReplay(f"The result is wrong: it has seat {fault.seat} fault twice.")
        faulted.add(fault.seat)
