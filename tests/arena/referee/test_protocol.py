"""What a program is sent, and what is kept of what it says."""

import json
import re

import psutil
import pytest

from arena import seeds
from arena.match import play_match
from arena.referee import messages
from arena.referee.player import Allowance
from arena.referee.program import NOTE_CHARACTERS, ProgramPlayer
from sandbox import Program, SandboxError, open_sandbox
from tests.seats import MELDING_SNOW, MISBEHAVING, play, python_player

SPY = """
import json, sys, talk
for line in sys.stdin:
    with open("heard", "a") as heard:
        heard.write(line)
    if (message := json.loads(line))["type"] == "turn":
        talk.play(message)
"""


@pytest.fixture(params=["", "1"], ids=["usual", "portable"])
def unconfined(request, monkeypatch):
    monkeypatch.setenv("SNOWPIT_PORTABLE", request.param)
    return open_sandbox("none")


@pytest.fixture
def spied(tmp_path):
    games = play(python_player(open_sandbox("none"), tmp_path, SPY), games=2)
    return games, (tmp_path / "heard").read_text().splitlines()


def test_messages_are_compact_with_their_fields_in_order(spied):
    games, lines = spied
    assert lines[0] == (
        '{"type":"start","protocol":1,"game":"melding-snow","variant":"standard","rules":1,'
        f'"players":2,"seat":0,"bot_seed":{seeds.bot_seed("seed", 0, 0, 0)},'
        '"clock":{"startup_ms":5000,"game_ms":1000,"increment_ms":20},"memory_mb":512}'
    )
    assert re.fullmatch(
        r'\{"type":"turn","id":1,"time_ms":1020,"legal":\[.*\],"view":\{.*\},"events":\[.*\]\}',
        lines[1],
    )
    end, result = json.loads(lines[-1]), games[-1].result
    assert list(end) == ["type", "scores", "ranks", "events"]
    assert (end["type"], end["scores"], end["ranks"]) == ("end", result.scores, result.ranks)


def test_a_message_is_ascii_whatever_a_game_puts_in_it():
    line = messages.turn(1, 5, ["caf\xe9"], {"piece": "\N{SNOWMAN}"}, [])
    assert line.isascii()
    assert json.loads(line)["view"] == {"piece": "\N{SNOWMAN}"}


def test_only_real_choices_are_asked_and_ids_run_on_through_games(spied):
    games, lines = spied
    turns = [message for message in map(json.loads, lines) if message["type"] == "turn"]
    assert [turn["id"] for turn in turns] == list(range(1, len(turns) + 1))
    assert min(len(turn["legal"]) for turn in turns) > 1
    asked = [game.steps[step] for game in games for step in game.records[0].steps]
    assert asked == [{"seat": 0, "move": turn["legal"][0]} for turn in turns]
    assert len(asked) < sum(step.get("seat") == 0 for game in games for step in game.steps)


def test_a_seat_is_sent_each_of_its_events_once_and_no_others(spied):
    games, lines = spied
    game = MELDING_SNOW(2)
    for step in games[0].steps:
        game.apply_chance(step["chance"]) if "chance" in step else game.apply(step["move"])
    first_game = map(json.loads, lines[1 : len(games[0].records[0].steps) + 2])
    sent = [event for message in first_game for event in message["events"]]
    assert sent == json.loads(json.dumps(game.events(0)))
    assert len(sent) < len(game.log)


def test_a_fault_keeps_what_was_sent_and_answered(unconfined, tmp_path):
    code = "import talk\ntalk.play(talk.third_turn(), move='resign')\ninput()"
    (played,) = play(python_player(unconfined, tmp_path, code))
    record = played.records[0]
    assert json.loads(record.fault.sent)["id"] == 3
    assert record.fault.answered == '{"id": 3, "move": "resign"}'
    assert record.steps[2:] == [record.fault.step]
    assert len(record.cpu_us) == len(record.wall_us) == 3
    assert played.steps[record.fault.step]["move"] in json.loads(record.fault.sent)["legal"]


def test_after_a_fault_the_next_game_has_a_new_process(unconfined, tmp_path):
    code = (MISBEHAVING / "raises_in_mid_game.py").read_text()
    for played in play(python_player(unconfined, tmp_path, code), games=2):
        assert json.loads(played.records[0].fault.sent)["id"] == 3
        assert played.records[0].log.count("KeyError") == 1


def test_a_crash_between_games_is_explained_in_the_game_that_it_costs(unconfined, tmp_path):
    code = SPY + "    elif message['type'] == 'end':\n        raise ValueError('at the end')"
    first, second = play(python_player(unconfined, tmp_path, code), games=2)
    assert first.result.faults == []
    assert second.records[0].fault.kind == "crash"
    assert "ValueError: at the end" in second.records[0].log


def test_notes_are_kept_by_step_as_short_printable_text(tmp_path):
    code = """
import talk
notes = iter(["plain", {"odds": float("nan")}, "a\\0\\ud800b", *["x" * 9999] * 999])
for turn in talk.turns():
    talk.play(turn, note=next(notes))
"""
    record = play(python_player(open_sandbox("none"), tmp_path, code))[0].records[0]
    assert [record.notes[step] for step in record.steps[:4]] == [
        "plain",
        '{"odds": NaN}',
        "a\ufffd\ufffdb",
        "x" * NOTE_CHARACTERS + "...",
    ]


def test_each_game_has_its_own_log_and_the_peak_memory(tmp_path):
    code = """
import sys, talk
ballast = b"x" * (50 << 20)
for turn in talk.turns():
    print("turn", turn["id"], file=sys.stderr)
    talk.play(turn)
"""
    games = play(python_player(open_sandbox("none"), tmp_path, code), games=2)
    first, second = (game.records[0] for game in games)
    assert first.log == "".join(f"turn {id + 1}\n" for id in range(len(first.steps)))
    assert second.log.startswith(f"turn {len(first.steps) + 1}\n")
    assert 50 << 20 < first.peak_memory < 100 << 20


def test_a_sandbox_error_is_no_fault_and_stops_the_other_bots(tmp_path):
    box = open_sandbox("none")
    sound = python_player(box, tmp_path, SPY)
    absent = ProgramPlayer(box, Program(("./absent",), tmp_path), Allowance())
    entrants = [absent, absent]
    entrants[seeds.seating("seed", 0, 0, 2)[0]] = sound
    before = psutil.Process().children()
    with pytest.raises(SandboxError):
        list(play_match(MELDING_SNOW, "standard", entrants, "seed", 1))
    assert sound.spent_ns() > 0
    assert set(psutil.Process().children()) <= set(before)
