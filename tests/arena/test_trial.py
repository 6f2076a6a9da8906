import pytest

from arena.games import find_game, game_ids
from arena.house import RANDOM
from arena.match import play_match
from arena.referee.player import HousePlayer
from arena.trial import DEALS, run_trial
from sandbox import open_sandbox
from tests.seats import EXAMPLE, MELDING_SNOW, python_player


@pytest.mark.parametrize("game", list(map(find_game, game_ids())), ids=game_ids())
def test_the_example_passes_from_every_seat_of_every_game(game, tmp_path):
    bot = python_player(open_sandbox("none"), tmp_path, EXAMPLE.read_text())
    players = game.default_players
    trial = run_trial(game, game.variants[0], players, bot, "seed")
    assert trial.reason is None
    assert len(trial.games) == trial.deals * players
    assert len(trial.opponents) == players - 1
    assert {each.seating.index(0) for each in trial.games} == set(range(players))


def test_the_example_beats_random_play_at_melding_snow(tmp_path):
    entrants = [
        python_player(open_sandbox("none"), tmp_path, EXAMPLE.read_text()),
        HousePlayer(RANDOM),
    ]
    games = play_match(MELDING_SNOW, "standard", entrants, "seed", deals=25)
    assert sum(each.played.result.ranks[each.seating.index(0)] == 1 for each in games) >= 35


def test_a_failure_ends_the_trial_with_the_traceback_and_none_of_our_paths(box, tmp_path):
    code = "import json, talk\ntalk.third_turn()\njson.loads('nonsense')"
    trial = run_trial(MELDING_SNOW, "standard", 4, python_player(box, tmp_path, code), "seed")
    assert len(trial.games) == 1
    assert 'File "bot.py", line 3' in trial.reason
    assert "JSONDecodeError" in trial.reason
    assert 'File "/' not in trial.reason


def test_a_bot_that_plays_only_one_game_fails(box, tmp_path):
    code = """
import json, talk
while (message := json.loads(input()))["type"] != "end":
    if message["type"] == "turn":
        talk.play(message)
"""
    trial = run_trial(MELDING_SNOW, "standard", 4, python_player(box, tmp_path, code), "seed")
    assert trial.reason.startswith("Trial game 2")
    assert "exited after its last game" in trial.reason


def test_a_traceback_is_shown_although_the_bot_ends_only_in_the_next_game(box, tmp_path):
    code = """
import atexit, json, talk
atexit.register(lambda: (input(), input()))
while (message := json.loads(input()))["type"] != "end":
    if message["type"] == "turn":
        talk.play(message)
1 / 0
"""
    trial = run_trial(MELDING_SNOW, "standard", 4, python_player(box, tmp_path, code), "seed")
    assert trial.reason.startswith("Trial game 2")
    assert "ZeroDivisionError" in trial.reason


def test_a_broken_bot_does_not_pass_because_all_its_moves_were_forced(tmp_path):
    bot = python_player(open_sandbox("none"), tmp_path, "1 / 0")
    # Neither seat has a choice in this seed's first two deals.
    trial = run_trial(find_game("snowball-fight"), "strategic", 2, bot, "153")
    assert trial.deals > DEALS
    assert "ZeroDivisionError" in trial.reason
