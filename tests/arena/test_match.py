from itertools import groupby

from arena.house import RANDOM
from arena.match import play_match
from arena.referee.player import HousePlayer
from tests.seats import MELDING_SNOW, python_player


def match(seed="seed", *programs):
    entrants = [*programs, *(HousePlayer(RANDOM) for _ in range(3 - len(programs)))]
    return list(play_match(MELDING_SNOW, "standard", entrants, seed, deals=2))


def chances(game):
    return [step for step in game.played.steps if "chance" in step]


def test_every_entrant_holds_every_hand():
    games = match()
    for deal in range(2):
        rotations = [game for game in games if game.deal == deal]
        assert all(chances(game) == chances(rotations[0]) for game in rotations)
        for seat in range(3):
            assert sorted(game.seating[seat] for game in rotations) == [0, 1, 2]
    assert chances(games[0]) != chances(games[1])


def test_a_seed_decides_the_match():
    assert match("a") == match("a") != match("b")


def test_a_bot_remembers_nothing_from_one_rotation_to_the_next(box, tmp_path):
    code = """
import os, pathlib, talk
mark = pathlib.Path(os.environ["TMPDIR"], "mark")
for turn in talk.turns():
    talk.play(turn, note="seen" if mark.exists() or turn["id"] > 1 else "new")
    mark.touch()
"""
    games = match("seed", python_player(box, tmp_path, code))
    for _, rotation in groupby(games, key=lambda game: game.rotation):
        records = [game.played.records[game.seating.index(0)] for game in rotation]
        assert [record.notes[record.steps[0]] for record in records] == ["new", "seen"]
