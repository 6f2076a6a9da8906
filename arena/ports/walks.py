"""Random games, as questions for a port with their right answers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product
from random import Random

from arena.games import CHANCE, OVER, Game, Json


@dataclass(frozen=True)
class Question:
    step: int | None
    """Counted as in a replay, or None before the first."""
    message: Json
    game: Game
    """The referee's position, which is the right answer. It moves on with the next question."""


def tables(rules: type[Game], games: int) -> list[tuple[int, str]]:
    """The size and the variant for each game. Every table gets at least one."""
    every = list(product(rules.table_sizes, rules.variants))
    return list(islice(cycle(every), max(games, len(every))))


def walk(game: Game, rng: Random) -> Iterator[Question]:
    """Play a new game to its end."""
    table = {"game": game.id, "players": game.players, "variant": game.variant}
    yield Question(None, {"type": "port-start", **table}, game)
    tastes, step = _Tastes(rng), 0
    while game.actor != OVER:
        message: Json
        if game.actor == CHANCE:
            message = {"type": "port-chance", "record": game.draw(rng)}
            game.apply_chance(message["record"])
        else:
            message = {"type": "port-move", "move": tastes.choose(game.legal())}
            game.apply(message["move"])
        yield Question(step, message, game)
        if game.actor >= 0:
            yield Question(step, {"type": "port-view", "view": game.view(game.actor)}, game)
        step += 1


class _Tastes:
    """Each game likes some verbs far more than others, to reach corners that even play does not."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        spread = rng.choice((0, 2, 6))
        self._weights: dict[str, float] = defaultdict(lambda: rng.lognormvariate(0, spread))

    def choose(self, legal: Sequence[str]) -> str:
        weights = [self._weights[move.partition(" ")[0]] for move in legal]
        return self._rng.choices(legal, weights)[0]
