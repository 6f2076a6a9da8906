"""Runs a visitor's game: the deals, the house bots' moves and the visitor's forced ones."""

import logging
from collections.abc import Callable
from random import Random

import msgspec

from arena import seeds
from arena.choices import Question, plain_question, question_for
from arena.games import CHANCE, OVER, Json
from arena.house import HouseBot
from arena.house.absence import MASTERS
from arena.parts import BrokenPart
from arena.replay import result_of
from snowpit.bots.house import offered_house_bots
from snowpit.errors import Unavailable
from snowpit.play.models import Sitting
from snowpit.viewer.reel import Camera, Reel

log = logging.getLogger(__name__)


class Progress(msgspec.Struct):
    """All that the browser is told."""

    reel: Reel
    turn: int
    question: Question | None
    """None once the game is over."""


class Dealer:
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
            self._apply(step)
            if recap:
                self._moments.append(self._camera.shoot(index, step))
        self._camera.skip()

    def move(self, move: str) -> None:
        """Make the visitor's move and all that follows, or raise IllegalMove."""
        self._take({"seat": self._sitting.seat, "move": move})
        self._sitting.turn += 1
        self.play_on()

    def play_on(self) -> None:
        """Until the visitor has a choice to make, or the game is over."""
        game, sitting = self.game, self._sitting
        bot = self._opponent()
        while (seat := game.actor) != OVER:
            if seat == CHANCE:
                record = sum("chance" in step for step in sitting.steps)
                self._take({"chance": game.draw(seeds.chance_stream(sitting.seed, 0, record))})
            elif len(legal := game.legal()) == 1:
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
        reel = self._camera.reel(self._moments, result_of(self.game, []) if over else None)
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
        self._apply(step)
        self._moments.append(self._camera.shoot(len(self._sitting.steps), step))
        self._sitting.steps.append(step)

    def _apply(self, step: Json) -> None:
        if "chance" in step:
            self.game.apply_chance(step["chance"])
        else:
            self.game.apply(step["move"])
