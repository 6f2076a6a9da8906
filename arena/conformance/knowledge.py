"""The check of secrets in OpenSpiel's games, where no `places` say who may see what.

It plays a twin of the game with one step changed. For as long as OpenSpiel gives a seat the same
words in both, everything that the seat is told must be the same: names, numbers and scores too.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from arena.conformance.playthrough import Playthrough, Step, differing, require
from arena.conformance.secrecy import TWINS, told_to, twin_of
from arena.games import CHANCE, OVER, Game, Json

Twin = tuple[int, int, Step]
"""The index of the step that differs, its actor, and what is done instead."""
Moment = list[tuple[object, Json]]
"""By seat: what OpenSpiel says that it knows, and what it is told."""


def check_knowledge(playthrough: Playthrough) -> int:
    if not getattr(playthrough.rules, "has_secrets", False):
        return 0
    rng, steps = playthrough.rng("knowledge"), playthrough.steps
    others: list[Twin] = [
        (at, game.actor, _any_step(game, rng))
        for at, game in enumerate(playthrough.walk())
        if game.actor != OVER
        for _ in range(4)
    ]
    others = [(at, actor, step) for at, actor, step in others if step != steps[at]]
    tried = rng.sample(others, min(2 * TWINS, len(others)))
    return _compare(playthrough, tried) or _compare(playthrough, _every_other_start(playthrough))


def _any_step(game: Game, rng: Random) -> Step:
    if game.actor == CHANCE:
        return game.draw(rng)
    move: str = rng.choice(game.legal())
    return move


def _every_other_start(playthrough: Playthrough) -> list[Twin]:
    """Where one outcome deals to all the seats, few of the others look the same to any."""
    start: Any = next(playthrough.walk())
    outcomes = start.state.chance_outcomes() if start.actor == CHANCE else []
    records = ({"action": action} for action, chance in outcomes if chance)
    return [(0, CHANCE, record) for record in records if record != playthrough.steps[0]]


def _compare(playthrough: Playthrough, twins: list[Twin]) -> int:
    real, cases = list(_moments(playthrough.walk())), 0
    for at, actor, step in twins:
        unaware = set(range(playthrough.players)) - {actor}
        for ours, twin in zip(real[at:], _moments(twin_of(playthrough, at, step)), strict=False):
            unaware = {seat for seat in unaware if ours[seat][0] == twin[seat][0]}
            if not unaware:
                break
            for seat in unaware:
                leaks = differing(ours[seat][1], twin[seat][1])
                require(not leaks, f"seat {seat} can learn of step {at} from: {leaks}")
            cases += len(unaware)
    return cases


def _moments(positions: Iterator[Game]) -> Iterator[Moment]:
    logged = len(next(positions).log)
    for game in positions:
        seats = range(game.players)
        yield [(_known(game, seat), _told(game, seat, logged)) for seat in seats]
        logged = len(game.log)


def _told(game: Game, seat: int, logged: int) -> Json:
    return {**told_to(game, seat, logged), "scores": game.actor != OVER and game.scores()}


def _known(game: Any, seat: int) -> object:
    """Read from OpenSpiel itself, and not through the adapter that is under test."""
    state, kind = game.state, game.kind
    if state.is_chance_node():
        return None
    return (
        state.is_terminal(),
        game.actor == seat and state.legal_actions(seat),
        kind.provides_information_state_string and state.information_state_string(seat),
        kind.provides_observation_string and state.observation_string(seat),
    )
