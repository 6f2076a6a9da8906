"""Runs a visitor's game: the deals, the house bots' moves and the visitor's forced ones."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

import msgspec
from django.db import DatabaseError

from arena import seeds
from arena.choices import Question, plain_question, question_for
from arena.game_errors import GameError, guarded, moves_of
from arena.games import OVER, IllegalMove, Json
from arena.house import HouseBot
from arena.house.absence import MASTERS
from arena.parts import BrokenPart
from arena.referee.game import checked_result
from arena.steps import take_step
from arena.watchdog import PlaysHere
from snowpit.bots.house import offered_house_bots
from snowpit.errors import Refused, Unavailable
from snowpit.ladders.game_errors import tell_of_game_error
from snowpit.play.models import Sitting
from snowpit.viewer.reel import Camera, Reel

log = logging.getLogger(__name__)


class Progress(msgspec.Struct):
    """All that the browser is told."""

    reel: Reel
    turn: int
    question: Question | None
    """None once the game is over."""


@contextmanager
def dealing(sitting: Sitting) -> Iterator[None]:
    """For all that a dealer does. If the game fails, only staff are told where."""
    rules, which = sitting.game_rules, f"a visitor's game, with the seed {sitting.seed}"
    try:
        with guarded(rules, "_apply", sitting.steps, which, but=(Refused, DatabaseError)):
            yield
    except GameError as error:
        tell_of_game_error(sitting.game, error, "On the play page")
        raise Unavailable(
            f"{rules.title} itself has failed, through no fault of yours, so this game cannot go "
            "on. The site's staff have been told where."
        ) from None


class Dealer(PlaysHere):
    """Replays a sitting's steps and adds new ones. The caller saves the sitting."""

    def __init__(
        self, sitting: Sitting, recap: bool = False, charge: Callable[[], None] = lambda: None
    ) -> None:
        """With `recap`, the reel starts at the game's beginning.

        `charge` is called before each move by a master, and may refuse it.
        """
        self._sitting, self._charge = sitting, charge
        self.game = sitting.game_rules(len(sitting.names), sitting.variant)
        self._camera = Camera(self.game, sitting.names, sitting.seat)
        self._moments = [self._camera.shoot(None, None)] if recap and self.game.actor >= 0 else []
        for index, step in enumerate(sitting.steps):
            take_step(self.game, step)
            if recap:
                self._moments.append(self._camera.shoot(index, step))
        self._camera.skip()

    def move(self, move: str) -> None:
        """Make the visitor's move and all that follows, or refuse it."""
        if move not in self.game.legal():
            try:
                self.game.apply(move)
            except IllegalMove as objection:
                raise Refused(str(objection)) from None
        self._take({"seat": self._sitting.seat, "move": move})
        self._sitting.turn += 1
        self.play_on()

    def play_on(self) -> None:
        """Until the visitor has a choice to make, or the game is over."""
        game, sitting = self.game, self._sitting
        bot = self._opponent()
        while (seat := game.actor) != OVER:
            if not (legal := moves_of(game, len(sitting.steps))):
                record = sum("chance" in step for step in sitting.steps)
                self._take({"chance": game.draw(seeds.chance_stream(sitting.seed, 0, record))})
            elif len(legal) == 1:
                self._take({"seat": seat, "move": legal[0]})
            elif seat == sitting.seat:
                return
            else:
                if bot.name in MASTERS:
                    self._charge()
                luck = seeds.Stream(sitting.seed, "house", len(sitting.steps)).randrange(2**64)
                self._take({"seat": seat, "move": bot.policy(game.view(seat), legal, Random(luck))})

    def progress(self) -> Progress:
        over = self.game.actor == OVER
        reel = self._camera.reel(self._moments, checked_result(self.game, []) if over else None)
        return Progress(reel, self._sitting.turn, None if over else self._question())

    def _opponent(self) -> HouseBot:
        name = self._sitting.opponent
        if bot := offered_house_bots(type(self.game)).get(name):
            return bot
        raise Unavailable(f"This site no longer has {name}. Start a game against another bot.")

    def _question(self) -> Question:
        try:
            return question_for(self.game, self._camera.names)
        except BrokenPart as error:
            log.warning("%s Each move gets a plain button instead.", error)
            return plain_question(self.game)

    def _take(self, step: Json) -> None:
        take_step(self.game, step)
        self._moments.append(self._camera.shoot(len(self._sitting.steps), step))
        self._sitting.steps.append(step)
