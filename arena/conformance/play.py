"""Checks on how a game is played."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from arena.conformance.playthrough import Playthrough, Violation, as_sent, fingerprint, require
from arena.games import CHANCE, OVER, Game, IllegalMove, ImpossibleDeal, Json, rank_by


def check_ending(playthrough: Playthrough) -> int:
    """The game ends, with a score and a rank for each seat."""
    *_, game = playthrough.walk()
    scores, ranks = game.scores(), game.ranks()
    require(len(scores) == len(ranks) == game.players, "each seat needs a score and a rank")
    require({*map(type, scores), *map(type, ranks)} == {int}, "scores and ranks must be ints")
    require(ranks == rank_by([-rank for rank in ranks]), f"ranks go 1, 2, 2, 4, and not {ranks}")
    return 1


def check_moves(playthrough: Playthrough) -> int:
    """Every listed move applies, and any other is refused with nothing changed."""
    played = sorted({step for step in playthrough.steps if isinstance(step, str)})
    cases = 0
    for game in playthrough.some_positions(40, "moves"):
        legal = list(game.legal())
        require(len(set(legal)) == len(legal), "a move is listed twice")
        for move in legal:
            game.copy().apply(move)
        before = fingerprint(game)
        misspelt = [wrong for move in legal[:1] for wrong in (f" {move}", move.upper(), move[:-1])]
        for move in [*played, *misspelt, "", "\N{SNOWMAN}"]:
            if move not in legal:
                try:
                    game.apply(move)
                except IllegalMove:
                    cases += 1
                else:
                    raise Violation(f"{move!r} is not listed, and was not refused")
        require(fingerprint(game) == before, "a refused move changed the game")
    return cases


def check_chance(playthrough: Playthrough) -> int:
    """Luck comes only from the given generator, and a damaged record is refused."""
    cases = 0
    for game in playthrough.walk():
        if game.actor != CHANCE:
            continue
        before = fingerprint(game)
        record, again = (game.draw(playthrough.rng("draw")) for _ in range(2))
        require(record == again, "`draw` gave two records from the same random numbers")
        require(fingerprint(game) == before, "`draw` changed the game")
        for damaged in _damaged(as_sent(record)):
            try:
                game.apply_chance(damaged)
            except ImpossibleDeal:
                cases += 1
            else:
                raise Violation(f"the chance record {damaged!r:.200} was not refused")
        require(fingerprint(game) == before, "a refused chance record changed the game")
    return cases


def _damaged(value: Any) -> Iterator[Any]:
    """The value with one part of it, at any depth, missing or replaced by nonsense."""
    yield from ["\N{SNOWMAN}", {"\N{SNOWMAN}": None}]
    if isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: damaged} for damaged in _damaged(part))
    elif isinstance(value, list) and value:
        yield value[1:]
        yield from ([damaged, *value[1:]] for damaged in _damaged(value[0]))


def check_conservation(playthrough: Playthrough) -> int:
    """No move makes or destroys a piece. A chance record may, as a new deal does."""
    cases, before = 0, Counter[object]()
    for game in playthrough.walk():
        now = Counter(piece for place in game.places() for piece in place.pieces)
        if playthrough.at and isinstance(playthrough.steps[playthrough.at - 1], str):
            lost, made = list((before - now).elements()), list((now - before).elements())
            require(not lost and not made, f"a move lost {lost} and made {made}")
            cases += bool(now)
        before = now
    return cases


def check_replay(playthrough: Playthrough) -> int:
    """The same steps give the same legal lists, in the same order, and the same result."""
    first, second = ([_outline(game) for game in playthrough.walk()] for _ in range(2))
    require(first == second, "the same steps gave two different games")
    return len(first)


def _outline(game: Game) -> Json:
    ending = (game.ranks(), repr(game.log)) if game.actor == OVER else None
    return {"legal": list(game.legal()), "scores": list(game.scores()), "ending": ending}
