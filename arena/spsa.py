"""Looks for a bot's best parameters, by simultaneous perturbation (SPSA).

Each deal is played twice. For one game every parameter is nudged up or down at random, and for the
other each is nudged the opposite way. After a round of deals, each parameter steps towards the side
that did better. The step goes by how sure the evidence is and not by its size, so that nothing here
needs tuning for a game or a bot. Nudges and steps shrink as the rounds go, and the answer is the
mean of the last rounds, which evens out their luck.

Places are shares of a parameter's range, from 0 at its `min` to 1 at its `max`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from arena.parameters import Parameter, Parameters, Values, values_of

_ROUNDS = 25
_DEALS_A_ROUND = 32, 256
_NUDGES = 0.3, 0.12
_STEPS = 0.52, 0.1
"""Like the nudges, in the first round and the last. They are divided by the root of the rounds."""
_SUREST = 3.0
_SHARE_AVERAGED = 0.4


class Nudge(NamedTuple):
    signs: list[int]
    plus: Values
    minus: Values


@dataclass
class Search:
    parameters: Parameters
    deals: int
    seed: str
    path: list[list[float]]
    """Where the parameters with a range stood after each round so far."""

    @property
    def tuned(self) -> Parameters:
        return {name: each for name, each in self.parameters.items() if each.has_range}

    @property
    def rounds(self) -> int:
        fewest, most = _DEALS_A_ROUND
        return max(1, self.deals // min(max(fewest, self.deals // _ROUNDS), most))

    @property
    def dealt(self) -> int:
        return self.deals * len(self.path) // self.rounds

    def next_round(self) -> range:
        """Its deals. There are none once the search is over."""
        return range(self.dealt, min(self.deals, self.deals * (len(self.path) + 1) // self.rounds))

    def nudge(self, deal: int) -> Nudge:
        rng, size = Random(f"{self.seed}/nudge/{deal}"), self._now(_NUDGES)
        nudge = Nudge([], values_of(self.parameters), values_of(self.parameters))
        for (name, parameter), place in zip(self.tuned.items(), self._places(), strict=True):
            sign, rounding = rng.choice((-1, 1)), rng.random()
            # The two values of a whole number must be able to differ.
            least = 0.5 / (parameter.max - parameter.min) if parameter.is_whole else 0
            nudge.signs.append(sign)
            nudge.plus[name] = _value(parameter, place + sign * max(size, least), rounding)
            nudge.minus[name] = _value(parameter, place - sign * max(size, least), rounding)
        return nudge

    def step(self, nudges: Sequence[Nudge], leads: Sequence[float]) -> None:
        """End a round, given how much better `plus` scored than `minus` in each of its deals."""
        noise = sqrt(sum(lead**2 for lead in leads)) or 1.0
        step, places = self._now(_STEPS) / sqrt(self.rounds), []
        for index, place in enumerate(self._places()):
            evidence = sum(n.signs[index] * lead for n, lead in zip(nudges, leads, strict=True))
            places.append(
                _within(place + step * _within(evidence / noise, -_SUREST, _SUREST), 0, 1)
            )
        self.path.append(places)

    def best(self) -> Values:
        last = self.path[-ceil(_SHARE_AVERAGED * len(self.path)) :] or [self._places()]
        return self._values([fmean(places) for places in zip(*last, strict=True)])

    def history(self, name: str) -> list[float]:
        """A parameter's value at the start and after each round, before any rounding."""
        parameter, index = self.parameters[name], list(self.tuned).index(name)
        span = parameter.max - parameter.min
        return [parameter.value, *(parameter.min + span * places[index] for places in self.path)]

    def _values(self, places: list[float]) -> Values:
        """A parameter that has not moved keeps its value to the last digit."""
        return values_of(self.parameters) | {
            name: _value(parameter, place, rounding=0.5)
            for (name, parameter), place in zip(self.tuned.items(), places, strict=True)
            if abs(place - _place(parameter)) > 1e-9
        }

    def _places(self) -> list[float]:
        return self.path[-1] if self.path else list(map(_place, self.tuned.values()))

    def _now(self, ends: tuple[float, float]) -> float:
        first, last = ends
        return first + (last - first) * len(self.path) / self.rounds


def _place(parameter: Parameter) -> float:
    return (parameter.value - parameter.min) / (parameter.max - parameter.min)


def _value(parameter: Parameter, place: float, rounding: float) -> float:
    span = parameter.max - parameter.min
    exact = parameter.min + span * place
    value = floor(exact + rounding) if parameter.is_whole else round(exact, 3 - floor(log10(span)))
    return _within(value, parameter.min, parameter.max)


def _within(number: float, low: float, high: float) -> float:
    return min(max(number, low), high)
