"""Where the marks of a chart go. Positions are percentages, so that a drawing fits any width."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Self

from snowpit.ratings.models import Rating, RatingPoint
from snowpit.ratings.tables import History

_STEPS = (10, 20, 50, 100, 200, 500, 1000, 5000)
# A trend of fewer points than this is drawn as the small thing that it is.
_LEAST_TREND = 60
# How much of its stretch a version fills, leaving a gap before the next.
_FILL = 0.97


@dataclass(frozen=True)
class Scale:
    low: int
    high: int
    step: int

    @classmethod
    def around(cls, values: Iterable[float]) -> Self:
        """Between round numbers, in about five steps."""
        ordered = sorted(values) or [0]
        least, most = ordered[0] - 1, ordered[-1] + 1
        step = next((step for step in _STEPS if most - least <= 5 * step), _STEPS[-1])
        return cls(floor(least / step) * step, ceil(most / step) * step, step)

    def along(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        return round(100 - self.along(value), 2)

    @property
    def ticks(self) -> list[tuple[int, float]]:
        return [(value, self.down(value)) for value in range(self.low, self.high + 1, self.step)]


@dataclass(frozen=True)
class Bar:
    start: float
    width: float
    middle: float


def interval_bar(rating: Rating, scale: Scale) -> Bar | None:
    if rating.interval is None:
        return None
    start, end = map(scale.along, rating.interval)
    return Bar(start, round(end - start, 2), scale.along(rating.value))


@dataclass(frozen=True)
class Sparkline:
    points: str
    change: int


def sparkline(values: Sequence[float]) -> Sparkline | None:
    if len(values) < 2:
        return None
    middle, span = (max(values) + min(values)) / 2, max(max(values) - min(values), _LEAST_TREND)
    points = [
        (100 * number / (len(values) - 1), 50 - 100 * (value - middle) / span)
        for number, value in enumerate(values)
    ]
    return Sparkline(_path(points), round(values[-1] - values[0]))


@dataclass(frozen=True)
class Curve:
    history: History
    left: float
    line: str
    band: str
    end: tuple[float, float]


@dataclass(frozen=True)
class RatingChart:
    scale: Scale
    curves: list[Curve]


def rating_chart(histories: Sequence[History]) -> RatingChart | None:
    """Each version gets an equal stretch, from its first game to its latest."""
    if not histories:
        return None
    # The first few games' intervals would flatten all the rest, so they may run off the edge.
    values = [point.value for history in histories for point in _drawn(history)]
    ends = [history.points[-1] for history in histories]
    scale = Scale.around([*values, *(p.value + side * p.margin for p in ends for side in (-1, 1))])
    width = 100 / len(histories)
    curves = [_curve(history, n * width, width, scale) for n, history in enumerate(histories)]
    return RatingChart(scale, curves)


def _drawn(history: History) -> list[RatingPoint]:
    """The latest point for each number of games, since others' games move a rating too."""
    latest = {point.games: point for point in history.points}
    return [latest[games] for games in sorted(latest) if games <= history.points[-1].games]


def _curve(history: History, left: float, width: float, scale: Scale) -> Curve:
    points = _drawn(history)
    first, last = points[0].games, points[-1].games
    if first == last:
        marks = [(left, points[0]), (left + _FILL * width, points[0])]
    else:
        marks = [(left + _FILL * width * (p.games - first) / (last - first), p) for p in points]
    line = [(x, scale.down(point.value)) for x, point in marks]
    above = [(x, scale.down(point.value + point.margin)) for x, point in marks]
    below = [(x, scale.down(point.value - point.margin)) for x, point in reversed(marks)]
    return Curve(history, round(left, 2), _path(line), _path(above + below), line[-1])


def _path(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
