"""A ladder of bots with known strengths, run by the site's own matchmaking, fit and leagues."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np

from arena.house import EXPERT, GREEDY, MASTER, RANDOM, SEARCH
from arena.ratings import matchmaking
from arena.ratings.fit import ELO_PER_NAT
from arena.ratings.leagues import OPENED_BY, Boss, Duels
from arena.ratings.matchmaking import Contender
from arena.ratings.pairs import Tally
from arena.ratings.scale import Fitted, Scale, rate

HOUSE = {RANDOM.name: 1200.0, GREEDY: 1500.0, SEARCH: 1800.0, EXPERT: 1950.0, MASTER: 2100.0}
GAME_SECONDS = {RANDOM.name: 0.001, GREEDY: 0.002, SEARCH: 0.1, EXPERT: 0.15, MASTER: 0.5}


class SimulatedLadder:
    """The house bots' ids come first. `held` gives the ratings at which some of them are held.

    A bot's strength may stray by a deviation of `form` for a whole match, and as much again for
    each deal, which makes games depend on each other far more than real ones do.
    """

    def __init__(
        self,
        seed: int,
        house: Sequence[str] = tuple(HOUSE),
        held: Mapping[str, float] = HOUSE,
        players: int = 4,
        form: float = 0.0,
    ) -> None:
        self.rng, self.dice, self.form = Random(seed), np.random.default_rng(seed), form
        self.ids = {name: id for id, name in enumerate(house)}
        self.truth = [HOUSE[name] for name in house]
        self.field = [
            Contender(id, -1, 0, house=True, game_seconds=GAME_SECONDS[name])
            for name, id in self.ids.items()
        ]
        by_id = {id: held[name] for name, id in self.ids.items() if name in held}
        self.scale = Scale(players, self.ids[GREEDY], by_id, range(len(house)))
        self.duels = Duels([Boss(id, name, OPENED_BY[name]) for name, id in self.ids.items()])
        self.tally, self.spent = Tally(), Counter[int]()
        self.fitted: dict[int, Fitted] = {}

    @property
    def uploads(self) -> range:
        return range(len(self.ids), len(self.field))

    def upload(self, ratings: Iterable[float], game_seconds: float = 0.05) -> None:
        for rating in ratings:
            id = len(self.field)
            self.truth.append(rating)
            self.field.append(Contender(id, id, 0, game_seconds=game_seconds))

    def matches(self) -> Iterator[tuple[list[int], list[list[int]]]]:
        """Each match's table and ranks, until the ladder is idle."""
        self.settle()
        while matchmaking.neediest(self.field, self.spent):
            for _ in range(1 + len(self.field) // 4):
                if bot := matchmaking.neediest(self.field, self.spent):
                    yield self._play_for(bot)
            self.settle()

    def run(self) -> None:
        for _ in self.matches():
            pass

    def settle(self) -> None:
        self.fitted = rate(self.tally.pairs(), self.scale)
        leaders = sorted(self.fitted, key=lambda id: self.fitted[id].rating)[-matchmaking.LEADERS :]
        bosses = {id: self.fitted[id].rating for id in self.ids.values() if id in self.fitted}
        for id, (rating, margin, own_margin) in self.fitted.items():
            bot = replace(self.field[id], margin=margin, leader=id in leaders)
            if not bot.house:
                boss = self.duels.to_play(id, rating, bosses)
                bot = replace(bot, margin=own_margin, boss=boss.rating_id if boss else None)
            self.field[id] = bot

    def misordered(self, ratings: Mapping[int, float]) -> float:
        """The percentage of pairs of uploads."""
        truth, pairs = self.truth, combinations(self.uploads, 2)
        return 100 * fmean((truth[a] > truth[b]) != (ratings[a] > ratings[b]) for a, b in pairs)

    def _play_for(self, bot: Contender) -> tuple[list[int], list[list[int]]]:
        table = matchmaking.seat_table(bot, self.field, self.scale.players, self.rng)
        assert table
        deals, ids = matchmaking.match_deals(table), [seated.id for seated in table]
        self.spent[bot.owner] += matchmaking.match_seconds(table, deals)
        games = self._finish(ids, deals)
        self.tally.add(ids, games)
        self.duels.add_match(ids, games)
        for id in set(ids):
            self.field[id] = replace(self.field[id], games=self.field[id].games + len(games))
        return ids, games

    def _finish(self, ids: list[int], deals: int) -> list[list[int]]:
        """Plackett-Luce: each bot's strength plus a Gumbel draw, the highest first."""
        seats, dice = len(ids), self.dice
        ratings = np.take(self.truth, ids) + dice.normal(0, self.form, seats)
        ratings = (ratings + dice.normal(0, self.form, (deals, seats))).repeat(seats, axis=0)
        luck = dice.gumbel(size=ratings.shape) * ELO_PER_NAT
        return (1 + (-ratings - luck).argsort().argsort()).tolist()
