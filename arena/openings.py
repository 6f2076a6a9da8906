"""The deal of a game that has no luck: a few random moves, without which bots would only repeat.

A longer stretch of random play is tried first, and the opening is its beginning. That shows how
much of the game an opening would use up. Replays are checked against this, so the derivation is a
contract, and docs/protocol.md states it in words.
"""

from arena import seeds
from arena.game_errors import guarded, moves_of
from arena.games import OVER, Game, Json
from arena.games.traits import has_luck
from arena.steps import take_step

_PARTS = 3
"""An opening is at most a third of the turns that were tried."""
_MOVES_TRIED = 100


def draw_opening(rules: type[Game], players: int, variant: str, seed: str, deal: int) -> list[Json]:
    """Its steps, as a replay has them. There are none for a game with luck, or a very short one."""
    if has_luck(rules) or not rules.random_opening_turns:
        return []
    steps: list[Json] = []
    which = f"the random play that opens deal {deal}, with the seed {seed}"
    with guarded(rules, "_apply", steps, which):
        game, most = rules(players, variant), _PARTS * players * rules.random_opening_turns
        choosers: list[int] = []  # each turn's seat
        lengths: dict[int, int] = {}  # the steps up to each turn with which an opening may end
        has_chosen, records = False, 0
        while (seat := game.actor) != OVER and len(choosers) < most:
            if not (legal := moves_of(game, len(steps))):  # a variant has brought in chance
                record = game.draw(seeds.chance_stream(seed, deal, records))
                game.apply_chance(record)
                steps.append({"chance": record, "opening": True})
                records += 1
                continue
            move = legal[seeds.opening_stream(seed, deal, len(steps)).randrange(len(legal))]
            has_chosen |= len(legal) > 1
            game.apply(move)
            steps.append({"seat": seat, "move": move, "opening": True})
            # A turn is all that one seat does running, so no bot takes over in the middle of one.
            if game.actor != seat and has_chosen:
                choosers.append(seat)
                has_chosen = False
                if not game.sealed():
                    lengths[len(choosers)] = len(steps)
        for turns, length in reversed(lengths.items()):
            leaves_enough = _PARTS * turns <= len(choosers) and {*choosers[turns:]} == {*choosers}
            if leaves_enough and not _can_be_won_at_once(rules(players, variant), steps[:length]):
                return steps[:length]
    return []


def _can_be_won_at_once(game: Game, steps: list[Json]) -> bool:
    for step in steps:
        take_step(game, step)
    for move in game.legal()[:_MOVES_TRIED]:
        (after := game.copy()).apply(move)
        if after.actor == OVER and after.ranks()[game.actor] == 1 < max(after.ranks()):
            return True
    return False
