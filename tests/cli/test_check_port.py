"""Each port here is the referee's own rules with one mistake put in."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from arena.games import find_game
from tests import services
from tests.cli.kit import called, refusal

PORT = """
import json, random, sys
from arena.games import find_game
for line in sys.stdin:
    message = json.loads(line)
    kind = message["type"]
    if kind == "port-start":
        game = find_game(message["game"])(message["players"], message["variant"])
    elif kind == "port-chance":
        game.apply_chance(message["record"])
    elif kind == "port-move":
        game.apply(message["move"])
    shown = game.sample(message["view"], random.Random()) if kind == "port-view" else game
    answer = dict(actor=shown.actor, legal=sorted(shown.legal()), scores=shown.scores())
    answer.update(ranks=shown.ranks(), id=message["id"])
    MISTAKE
    print(json.dumps(answer), flush=True)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(mistake, *options, game="avalanche", status=1):
    Path("port.py").write_text(PORT.replace("MISTAKE", mistake))
    program = f"cmd:{shlex.quote(sys.executable)} port.py"
    usual = ("--games", 1, "--seed", "snow", "--wait", 60)
    return called("check-port", game, program, *usual, *options, status=status).stdout


def test_a_right_port_passes_at_every_table_size_and_variant():
    noting = 'kind == "port-start" and print(game.players, game.variant, file=open("seen", "a"))'
    said = checked(noting, game="snowball-fight", status=0)
    assert "agrees with the referee over 12 games" in said
    assert "not checked" not in said
    assert len(set(Path("seen").read_text().splitlines())) == 12


def test_prints_other_ids_and_windows_line_ends_do_not_matter():
    chatter = r"""print("thinking\n[1]\n" + '{"id": 0, "actor": 9}', end="\r\n\ufeff")"""
    assert "agrees" in checked(f'sys.stdout.reconfigure(encoding="utf-8"); {chatter}', status=0)


def test_a_port_that_reads_no_views_is_told_so():
    said = checked('answer = {"id": message["id"]} if kind == "port-view" else answer', status=0)
    assert "It makes no position from a view" in said


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ('answer["legal"] = answer["legal"][1:]', "It lacks these moves: 'draw'."),
        ('answer["legal"] += ["pass"]', "These moves of its are not legal: 'pass'."),
        ('answer["legal"] += ["draw"]', "It lists these moves more than once: 'draw'."),
        ('answer["actor"] = min(answer["actor"], 0)', "Its `actor` should be 1."),
        ('answer["ranks"] = [0, 0]', "Its `ranks` should be ["),
        ('del answer["scores"]', "It gives no `scores`."),
        ('answer["legal"] = "draw"', "Expected `array | null`, got `str` - at `$.legal`"),
        ('answer["scores"][0] += kind == "port-view"', '"type":"port-view"'),
        ('answer["scores"][-1] += game.players == 6', "(6 players, seed snow)"),
        ('assert kind != "port-move", "no such card"', "AssertionError: no such card"),
    ],
)
def test_a_mistake_is_named(mistake, told):
    assert told in checked(mistake)


def test_the_first_wrong_step_comes_with_the_position_both_answers_and_its_messages():
    said = checked('answer["scores"] = [0] * game.players', "--save", "game.jsonl")
    _, *sent = map(json.loads, Path("game.jsonl").read_text().splitlines())
    deal, *moves = (message for message in sent if message["type"] != "port-view")
    game = find_game("avalanche")(2)
    game.apply_chance(deal["record"])
    for message in moves:
        assert game.scores() == [0, 0]
        before = game.text(["seat 0", "seat 1"]).rstrip()
        game.apply(message["move"])
    assert f"at step {len(moves)} of game 1 (2 players, seed snow)" in said
    assert f"Before the step:\n{before}\n" in said
    assert f"The referee's position:\n{game.text(['seat 0', 'seat 1']).rstrip()}\n" in said
    right, given = said.split("The referee's answer:")[1].split("Its answer:")
    assert f'"scores": {game.scores()}' in right
    assert '"scores": [0, 0]' in given


@pytest.mark.parametrize("instead", ["continue", "while True: print('x' * 9999, end='')"])
def test_a_program_that_is_no_port_is_told_what_one_does(instead):
    said = checked(instead, "--wait", 0.3)
    assert "It gave no line with this id in 0.3 s." in said
    assert "A port answers the messages port-start" in said
    assert len(said) < 6000


def test_a_house_bot_is_no_port():
    assert "is not a program" in refusal("check-port", "avalanche", "house:greedy", status=2)


def test_the_cpp_starter_is_a_port_until_its_rules_are_changed(native):
    services.tools_for("cpp")
    called("new", "avalanche", "bot", "--language", "cpp")
    arguments = ("check-port", "avalanche", "bot", "--games", 5, "--seed", "snow", "--wait", 60)
    assert "agrees" in called(*arguments, "--sandbox", "native").stdout
    rules = Path("bot/rules.hpp")
    rules.write_text(rules.read_text().replace("set >= last", "set > last"))
    assert "parts from the referee" in called(*arguments, status=1).stdout
