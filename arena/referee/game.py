"""One game, from the first chance record to the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

import msgspec

from arena import seeds
from arena.game_errors import (
    FAILURES,
    Breakdown,
    game_code,
    guarded,
    is_built_in,
    moves_of,
    watched,
)
from arena.games import CHANCE, OVER, Game, Json
from arena.house import HouseBot, stand_in
from arena.referee.player import Fault, HousePlayer, Player, SeatRecord
from arena.replay import FaultAt, Result, result_of
from arena.steps import take_step


@dataclass(frozen=True)
class PlayedGame:
    steps: list[Json]
    result: Result
    records: list[SeatRecord | None]
    """By seat. House bots leave none."""
    digest: str = ""
    """The same for games that went alike. Ours need none: they deal too much ever to repeat."""


def new_game(rules: type[Game], players: int, variant: str) -> Game:
    with guarded(rules, "__init__"):
        return rules(players, variant)


def play_game(
    game: Game,
    players: Sequence[Player],
    seed: str,
    deal: int = 0,
    rotation: int = 0,
    substitute: HouseBot | None = None,
    opening: Sequence[Json] = (),
) -> PlayedGame:
    """Play a new `game` to its end, with `players` in seat order, or raise GameError.

    `substitute` takes over after a fault, and is by default the game's newest stand-in.
    """
    bot_seeds = [seeds.bot_seed(seed, deal, rotation, seat) for seat in range(game.players)]
    seated = list(players)
    steps: list[Json] = []
    faults: list[FaultAt] = []
    with watched(type(game), steps, f"deal {deal}, rotation {rotation}, with the seed {seed}"):
        for seat, player in enumerate(players):
            player.join(players)
            player.begin(game, seat, bot_seeds[seat])
        with game_code("_apply"):
            for step in opening:
                take_step(game, step)
                steps.append(step)

        seat, chances = CHANCE, sum("chance" in step for step in opening)
        while True:
            try:
                if (seat := game.actor) == OVER:
                    break
                if not (legal := moves_of(game, len(steps))):
                    record = game.draw(seeds.chance_stream(seed, deal, chances))
                    game.apply_chance(record)
                    steps.append({"chance": record})
                    chances += 1
                    continue
            except FAILURES as error:
                raise Breakdown("draw" if seat == CHANCE else "_list_moves") from error
            try:
                move = legal[0] if len(legal) == 1 else seated[seat].choose(game, legal, len(steps))
            except Fault as fault:
                _check_are_strings(legal)
                faults.append(FaultAt(seat, fault.kind, len(steps)))
                seated[seat] = HousePlayer(substitute or stand_in(type(game)))
                seated[seat].begin(game, seat, bot_seeds[seat])
                continue
            try:
                game.apply(move)
            except FAILURES as error:
                if move not in legal:  # only a house bot's move is taken on trust
                    problem = f"a house bot chose {move!r:.80}, which is not legal"
                    raise Breakdown(stand_in(type(game)).policy, problem) from None
                raise Breakdown("_apply") from error
            steps.append({"seat": seat, "move": move})

        result = checked_result(game, faults)
        digest = "" if is_built_in(type(game)) else _digest(steps, result)
        records = [player.finish(game, result) for player in players]
    return PlayedGame(steps, result, records, digest)


def checked_result(game: Game, faults: list[FaultAt]) -> Result:
    with game_code("scores"):
        for method, values in (("scores", game.scores()), ("ranks", game.ranks())):
            if len(values) != game.players or any(type(each) is not int for each in values):
                raise Breakdown(method, f"each seat needs one `int`, and it gave {values!r:.200}")
        return result_of(game, faults)


def _check_are_strings(legal: Sequence[str]) -> None:
    """A bot that answers with one of these, as text, has done no wrong."""
    if wrong := [move for move in legal if not isinstance(move, str)]:
        raise Breakdown("_list_moves", f"the move {wrong[0]!r:.80} is not a string")


def _digest(steps: list[Json], result: Result) -> str:
    """A move is the same whether a bot chose it or the opening did."""
    taken = [step.get("chance", step.get("move")) for step in steps]
    with game_code("draw"):  # a chance record may not be JSON
        return sha256(msgspec.json.encode([taken, result])).hexdigest()[:16]
