"""What every game must do, tried on seeded random play at each table size and in each variant.

    python -m arena.conformance GAME

or, in a game's own tests:

    assert not [finding for finding in check_game(MyGame) if finding.failure]

A check takes one playthrough, raises Violation if it sees a fault, and otherwise says how many
cases it tried, so that a check with nothing to work on is not taken for a pass.
"""

import traceback
import warnings
from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from arena.conformance import imports, knowledge, messages, model, parts, play, secrecy
from arena.conformance.playthrough import Playthrough, Violation
from arena.games import Game
from arena.games.registry import is_openspiel, package_of
from arena.parts import BrokenPart

__all__ = ["Finding", "check_game"]

CHECKS: dict[str, Callable[[Playthrough], int]] = {
    "ending": play.check_ending,
    "moves": play.check_moves,
    "chance": play.check_chance,
    "conservation": play.check_conservation,
    "replay": play.check_replay,
    "copy": model.check_copy,
    "sample": model.check_sample,
    "messages": messages.check_messages,
    "words": messages.check_words,
    "hidden pieces": secrecy.check_hidden_pieces,
    "sealed choices": secrecy.check_sealed_choices,
}
PART_CHECKS: dict[str, Callable[[Playthrough], int]] = {
    "greedy": parts.check_greedy,
    "encoding": parts.check_encoding,
    "choices": parts.check_choices,
    "table": parts.check_table,
    "emblem": parts.check_emblem,
}
"""Only for a game that has a folder."""
OPENSPIEL_CHECKS = {"knowledge": knowledge.check_knowledge}


class Finding(NamedTuple):
    check: str
    cases: int
    failure: str | None = None


def check_game(
    rules: type[Game], games: int = 1, seed: str = "conformance", checks: Iterable[str] = CHECKS
) -> list[Finding]:
    """A finding for each check, from that many games of each size and variant."""
    if checks is CHECKS:
        checks = _checks_for(getattr(rules, "id", ""))
        for warning in imports.out_of_reach(rules):
            warnings.warn(warning, stacklevel=2)
    playthroughs = [
        Playthrough(rules, players, variant, f"{seed}/{number}")
        for players, variant, number in product(rules.table_sizes, rules.variants, range(games))
    ]
    ending = _run("ending", playthroughs)
    if ending.failure:  # The others need whole games.
        return [ending]
    return [ending if name == "ending" else _run(name, playthroughs) for name in checks]


def _checks_for(game_id: str) -> list[str]:
    return [
        *CHECKS,
        *(PART_CHECKS if package_of(game_id) else ()),
        *(OPENSPIEL_CHECKS if is_openspiel(game_id) else ()),
    ]


def _run(check: str, playthroughs: list[Playthrough]) -> Finding:
    cases = 0
    for playthrough in playthroughs:
        try:
            cases += (CHECKS | PART_CHECKS | OPENSPIEL_CHECKS)[check](playthrough)
        except (Violation, BrokenPart) as violation:
            return Finding(check, cases, f"{playthrough.where()}: {violation}")
        except Exception:
            return Finding(check, cases, f"{playthrough.where()}:\n{traceback.format_exc()}")
    return Finding(check, cases)
