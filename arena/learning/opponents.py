"""The bots that a learning agent plays against, as the referee would run them."""

import warnings
import weakref
from contextlib import ExitStack
from random import Random
from typing import Any

from arena import house, seeds
from arena.learning.dealer import Dealer
from arena.local.bots import Setting, prepared
from arena.local.naming import NoSuchBot
from arena.referee.faults import account_of
from arena.referee.player import Fault, HousePlayer, Player
from arena.referee.program import ProgramPlayer
from arena.replay import FaultAt, result_of
from arena.source import Rejected


class Opponents:
    """In a copy, a house bot goes on just as it would have, and a program starts a new process."""

    _players: list[Player]
    _begun: dict[int, Player]

    def __init__(self, names: list[str], setting: Setting) -> None:
        self._names, self._setting = names, setting
        self.faults: list[FaultAt] = []
        self._seats: list[int] = []
        """Each bot's, while a game is under way."""
        self._streams: dict[int, Random] = {}
        """By seat, for the house bots and the stand-ins."""
        self._prepare()

    def __getstate__(self) -> tuple[Any, ...]:
        return self._names, self._setting, self.faults, self._seats, self._streams

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._names, self._setting, self.faults, self._seats, self._streams = state
        self._prepare()

    def begin(self, dealer: Dealer, seats: list[int], is_fresh: bool) -> None:
        """Programs start anew for a deal that may not be fresh, or after a game that was left."""
        if self._seats or not is_fresh:
            for player in self._players:
                player.close()
        self.faults, self._seats, self._begun = [], seats, {}
        self._streams = {seat: Random(_bot_seed(dealer, seat)) for seat in seats}

    def choose(self, dealer: Dealer) -> str:
        game, step = dealer.game, len(dealer.steps)
        player = self._player(dealer, seat := game.actor)
        try:
            return player.choose(game, game.legal(), step)
        except Fault as fault:
            self.faults.append(FaultAt(seat, fault.kind, step))
            del self._begun[seat]
            if isinstance(player, ProgramPlayer):
                name = self._names[self._seats.index(seat)]
                warnings.warn(f"{name} faulted: {account_of(player.record)}", stacklevel=4)
            return self.choose(dealer)

    def finish(self, dealer: Dealer) -> None:
        for player in self._begun.values():
            player.finish(dealer.game, result_of(dealer.game, self.faults))
        self._seats = []

    def _player(self, dealer: Dealer, seat: int) -> Player:
        if seat not in self._begun:
            has_faulted = any(fault.seat == seat for fault in self.faults)
            player = self._players[self._seats.index(seat)]
            if has_faulted:
                player = HousePlayer(house.stand_in(type(dealer.game)))
            player.begin(dealer.game, seat, _bot_seed(dealer, seat))
            if isinstance(player, HousePlayer):
                player.rng = self._streams[seat]
            self._begun[seat] = player
        return self._begun[seat]

    def _prepare(self) -> None:
        self._begun = {}
        with ExitStack() as stack:
            try:
                bots = stack.enter_context(prepared(self._names, self._setting))
            except (NoSuchBot, Rejected) as error:
                raise ValueError(str(error)) from None
            self._players = [self._setting.player(bot) for bot in bots]
            for player in self._players:
                stack.callback(player.close)
            self.close = weakref.finalize(self, stack.pop_all().close)


def _bot_seed(dealer: Dealer, seat: int) -> int:
    return seeds.bot_seed(dealer.seed, dealer.deal, 0, seat)
