"""Replays for the viewer's tests: recorded ones at every table size, and ones played to order."""

import json
from pathlib import Path

from arena.games import find_game
from arena.house import RANDOM
from arena.referee.game import play_game
from arena.referee.player import HousePlayer
from arena.replay import encode_replay, read_replay

RECORDED = Path(__file__).parent / "arena" / "games" / "recorded"
GAMES = ["melding-snow", "must-not-follow", "avalanche", "snowball-fight", "snowman-meltdown"]
EVERY_TABLE = [
    f"{game}-{find_game(game).variants[0]}-{players}p-1"
    for game in GAMES
    for players in find_game(game).table_sizes
] + ["snowball-fight-classic-4p-1"]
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


def at_the_usual_table(game):
    rules = find_game(game)
    return recorded(f"{game}-{rules.variants[0]}-{rules.default_players}p-1")


def played(rules, names):
    """A document of random play."""
    game = rules(len(names))
    outcome = play_game(game, [HousePlayer(RANDOM) for _ in names], "viewer")
    players = [{"name": name} for name in names]
    return json.loads(encode_replay(rules, game.variant, players, outcome.steps, outcome.result))
