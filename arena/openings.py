"""The deal of a game that has no luck: a few random moves, without which bots would only repeat.

A longer stretch of random play is tried first, and the opening is its beginning. That shows how
much of the game an opening would use up. Replays are checked against this, so the derivation is a
contract, and docs/protocol.md states it in words.
"""

from arena import seeds
from arena.game_errors import guarded, moves_of
from arena.games import OVER, Game, Json
from arena.games.traits import has_luck

_PARTS = 3
"""An opening is at most a third of the turns that were tried."""


def draw_opening(rules: type[Game], players: int, variant: str, seed: str, deal: int) -> list[Json]:
    """Its steps, as a replay has them. There are none for a game with luck, or a very short one."""
    if has_luck(rules) or not rules.random_opening_turns:
        return []
    steps: list[Json] = []
    which = f"the random play that opens deal {deal}, with the seed {seed}"
    with guarded(rules, "_apply", steps, which):
        game, most = rules(players, variant), _PARTS * players * rules.random_opening_turns
        choosers: list[int] = []
        lengths: dict[int, int] = {}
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
    return steps[: _longest(lengths, choosers)]


def _longest(lengths: dict[int, int], choosers: list[int]) -> int:
    """`lengths` has the steps up to each turn that may end it, and `choosers` each turn's seat."""
    return max(
        (
            length
            for turns, length in lengths.items()
            if _PARTS * turns <= len(choosers) and set(choosers[turns:]) == set(choosers)
        ),
        default=0,
    )
