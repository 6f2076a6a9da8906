"""A game as the browser gets it: a moment for each step, from one point of view."""

import logging
from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgspec

from arena import parts
from arena.games import CHANCE, Game, Json
from arena.referee.log import shortened
from arena.replay import Replay, Result, is_opening, walk
from arena.replay.words import DRAWN_AT_RANDOM, Ending, distinct_names, ending_of
from arena.table.describing import has_table, table_of
from snowpit.viewer.patches import Patch, patch_between

log = logging.getLogger(__name__)

LONGEST_NAME = 60


class Moment(msgspec.Struct, omit_defaults=True):
    """The table after one step, and what led to it."""

    step: int | None
    """Its index in the replay. None is the start of a game that has no deal."""
    by: int | None
    actor: int
    patch: Patch
    events: list[Json]
    lines: list[str]
    mark: str | None = None
    move: str | None = None
    forced: bool = False
    scores: list[int] | None = None
    """For the chart, where they have changed."""


class Reel(msgspec.Struct):
    game: str
    names: list[str]
    seat: int | None
    moments: list[Moment]
    result: Result | None
    ending: Ending | None
    described: bool
    """Whether its frames come from a table.py."""


class Camera:
    """Films a game as `seat` sees it, or with no seat, all of it.

    A frame is what the game's drawing takes; or else `{"table": ...}`, from its table.py; or else
    its `text`. Where table.py gives no table, the frame is `{"text": ..., "trouble": ...}`.
    """

    def __init__(self, game: Game, names: Sequence[str], seat: int | None) -> None:
        self._game, self._seat = game, seat
        self.names = distinct_names([shortened(name, LONGEST_NAME) for name in names])
        self._drawn = parts.path(type(game), parts.DRAWING) is not None
        self._described = has_table(type(game))
        self._warned = False
        self._frame: Any = None
        self._logged = 0
        self._forced = False

    def skip(self) -> None:
        """Leave out what has happened so far."""
        self._logged = len(self._game.log)
        self._note_whether_forced()

    def shoot(self, index: int | None, step: Json | None) -> Moment:
        """Call it after each step."""
        game, seat = self._game, self._seat
        events = game.log[self._logged :] if seat is None else game.events(seat, self._logged)
        frame = self._picture()
        by = step["seat"] if step and "move" in step else None
        moment = Moment(
            step=index,
            by=by,
            actor=game.actor,
            patch=patch_between(self._frame, frame),
            events=events if self._drawn else [],
            lines=[game.narrate(event, self.names) for event in events],
            mark=self._mark(events),
        )
        # Another seat's move may be a secret, and so is whether it had any choice.
        if step and by is not None and seat in (None, by):
            moment.move, moment.forced = step["move"], self._forced
        moment.lines = moment.lines or [self._in_brief(moment)]
        if is_opening(step):
            moment.lines[-1] += f" {DRAWN_AT_RANDOM}"
        self._frame = frame
        self.skip()
        return moment

    def reel(self, moments: list[Moment], result: Result | None) -> Reel:
        """There is a result once the game is over."""
        ending = ending_of(self._game, result, self.names) if result else None
        return Reel(self._game.id, self.names, self._seat, moments, result, ending, self._described)

    def _picture(self) -> Any:
        game, seat, trouble = self._game, self._seat, None
        if not self._described:
            return game.frame(seat) if self._drawn else game.text(self.names, seat)
        try:
            if table := table_of(game, seat, self.names):
                # Through JSON, so that every sequence is a list, which a patch can go into.
                return {"table": msgspec.json.decode(msgspec.json.encode(table))}
        except parts.BrokenPart as error:
            if not self._warned:
                log.warning("%s The game is shown as text instead.", error)
            self._warned = True
            # An error's words may hold a card that this seat has not seen.
            trouble = str(error) if seat is None else f"{error.file} cannot be used: see the log."
        return {"text": game.text(self.names, seat), "trouble": trouble}

    def _note_whether_forced(self) -> None:
        self._forced = len(self._game.legal()) == 1

    def _mark(self, events: Sequence[Json]) -> str | None:
        marks = {self._game.milestones.get(event["type"]) for event in events}
        return next((mark for mark in ("major", "minor") if mark in marks), None)

    def _in_brief(self, moment: Moment) -> str:
        if moment.by is None:
            return "The game begins." if moment.step is None else "Chance takes a turn."
        name = self.names[moment.by]
        return f"{name}: {moment.move}." if moment.move else f"{name} chooses in secret."


def reel_of(replay: Replay, seat: int | None = None, names: Sequence[str] = ()) -> Reel:
    """`names` replace the replay's own. Raises BadReplay at a step that breaks the rules."""
    positions = walk(replay)
    game = next(positions).game
    camera = Camera(game, names or [player.name for player in replay.players], seat)
    start = [] if game.actor == CHANCE else [(None, None)]
    steps = ((position.steps_taken - 1, position.step) for position in positions)
    moments, charted = [], None
    for index, step in chain(start, steps):
        moment = camera.shoot(index, step)
        if (scores := game.scores()) != charted:
            moment.scores = charted = scores
        moments.append(moment)
    return camera.reel(moments, replay.result)
