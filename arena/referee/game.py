"""One game, from the first chance record to the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena import seeds
from arena.games import CHANCE, OVER, Game, Json
from arena.house import HouseBot, stand_in
from arena.referee.player import Fault, HousePlayer, Player, SeatRecord
from arena.replay import FaultAt, Result, result_of


@dataclass(frozen=True)
class PlayedGame:
    steps: list[Json]
    result: Result
    records: list[SeatRecord | None]
    """By seat. House bots leave none."""


def play_game(
    game: Game,
    players: Sequence[Player],
    seed: str,
    deal: int = 0,
    rotation: int = 0,
    substitute: HouseBot | None = None,
) -> PlayedGame:
    """Play a new `game` to its end, with `players` in seat order.

    `substitute` takes over after a fault, and is by default the game's newest stand-in.
    """
    bot_seeds = [seeds.bot_seed(seed, deal, rotation, seat) for seat in range(game.players)]
    for seat, player in enumerate(players):
        player.join(players)
        player.begin(game, seat, bot_seeds[seat])

    seated = list(players)
    steps: list[Json] = []
    faults: list[FaultAt] = []
    chances = 0
    while (seat := game.actor) != OVER:
        if seat == CHANCE:
            record = game.draw(seeds.chance_stream(seed, deal, chances))
            game.apply_chance(record)
            steps.append({"chance": record})
            chances += 1
            continue
        legal = game.legal()
        try:
            move = legal[0] if len(legal) == 1 else seated[seat].choose(game, legal, len(steps))
        except Fault as fault:
            faults.append(FaultAt(seat, fault.kind, len(steps)))
            seated[seat] = HousePlayer(substitute or stand_in(type(game)))
            seated[seat].begin(game, seat, bot_seeds[seat])
            continue
        game.apply(move)
        steps.append({"seat": seat, "move": move})

    result = result_of(game, faults)
    return PlayedGame(steps, result, [player.finish(game, result) for player in players])
