"""Replays for the viewer's tests: recorded ones at every table size, and ones played to order."""

import json
from pathlib import Path

from arena.games import find_game
from arena.games.registry import BUILT_IN
from arena.house import RANDOM
from arena.referee.game import play_game
from arena.referee.player import HousePlayer
from arena.replay import encode_replay, read_replay

RECORDED = Path(__file__).parent / "arena" / "games" / "recorded"
GAMES = list(BUILT_IN)
MARKUP = '</script><img src=x onerror="alert(1)"><!--'

TALKATIVE_BOT = f"""\
import json, sys
print({MARKUP!r}, "in the log", file=sys.stderr, flush=True)
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        move = turn["legal"][-1]
        if turn["id"] == 5 and turn["view"]["players"] == 3:
            move = "play the fool"
        note = {MARKUP!r} + " in a note"
        print(json.dumps({{"id": turn["id"], "move": move, "note": note}}), flush=True)
"""
"""Writes markup in its notes and log. At a table of three, its fifth answer is illegal."""


def recorded(name):
    return read_replay((RECORDED / f"{name}.json.gz").read_bytes())


def at_table(game, players, variant):
    """A recording, or random play for a game that has none."""
    name = f"{game}-{variant}-{players}p-1"
    if (RECORDED / f"{name}.json.gz").exists():
        return recorded(name)
    names = [f"Player {seat}" for seat in range(players)]
    return read_replay(json.dumps(played(find_game(game), names, variant)).encode())


def at_the_usual_table(game):
    rules = find_game(game)
    return at_table(game, rules.default_players, rules.variants[0])


def at_every_table(game):
    """Each size in the usual variant, and each other variant at the usual size."""
    rules = find_game(game)
    usual, *others = rules.variants
    sizes = [at_table(game, players, usual) for players in rules.table_sizes]
    return sizes + [at_table(game, rules.default_players, variant) for variant in others]


def played(rules, names, variant=None):
    """A document of random play."""
    game = rules(len(names), variant)
    outcome = play_game(game, [HousePlayer(RANDOM) for _ in names], "viewer")
    players = [{"name": name} for name in names]
    return json.loads(encode_replay(rules, game.variant, players, outcome.steps, outcome.result))
