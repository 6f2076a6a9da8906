"""An organiser's game, found through its entry point, in a Python that starts afresh."""

import sys

import pytest

from arena.games.registry import BUILT_IN
from tests.installed_games import distribution, python

OURS = list(BUILT_IN)


def package(site, name, entry, source=""):
    distribution(site, name, f"[snowpit.games]\n{entry}", {f"{name}.py": source})


@pytest.mark.slow
def test_the_example_passes_the_conformance_suite(example_site):
    done = python("-m", "arena.conformance", "icicles", sites=[example_site])
    assert (done.returncode, done.stdout.count("passed")) == (0, 17), done.stdout + done.stderr


def test_the_example_gets_house_bots_matches_text_and_a_rules_page(example_site):
    script = """
        from arena.games import find_game
        from arena.house import house_bots
        from arena.match import play_match
        from arena.referee.player import HousePlayer
        from arena.schemas import rules_page, schemas

        game = find_game("icicles")
        bots = house_bots(game)
        print(*bots)
        seats = [HousePlayer(bots[f"house:{name}"]) for name in ("search", "random", "random")]
        games = list(play_match(game, "standard", seats, "seed", 20))
        print(sum(g.played.result.ranks[g.seating.index(0)] == 1 for g in games) / len(games))
        print(rules_page(game).splitlines()[2][:18], schemas(game)["view"]["type"])
        print(game.narrate({"type": "show", "seat": 1, "cards": ["3", "9"], "points": 1}, "AB"))
        print(game(2).text(["Ann", "Bo"], 0).splitlines()[2])
    """
    done = python("-c", script, sites=[example_site])
    assert done.stderr == ""
    bots, wins, page, sentence, text = done.stdout.splitlines()
    assert (bots, page) == ("house:random house:greedy house:search", "For 2 or 3 players object")
    assert float(wins) > 0.5
    assert sentence == "The cards are 3, 9, so B wins 1."
    assert text == "prizes: [1 2 4 8 16]"


RENAMED = "from icicles import Icicles\nclass Mine(Icicles):\n    id = 'mine'\n"


@pytest.mark.parametrize(
    ("entry", "source", "problem"),
    [
        ("mine = extra:Mine", "import torch_", "No module named 'torch_'"),
        ("mine = extra:Mine", "raise SystemExit", "raised SystemExit"),
        ("mine = extra:Mine", "Mine = 3", "is not a subclass of arena.games.Game"),
        ("mine = extra:Game", "from arena.games import Game", "does not define id, title"),
        ("mine = icicles:Icicles", "", "its class has the id 'icicles'"),
        ("mine = extra:Mine", RENAMED + "    default_players = 9", "holds default_players"),
        ("My_Game = extra:Mine", RENAMED, "lower-case letters and digits"),
        ("avalanche = extra:Mine", RENAMED, "a built-in game has that id"),
    ],
)
def test_a_broken_package_is_named_and_breaks_no_other_game(
    example_site, tmp_path, entry, source, problem
):
    package(tmp_path, "extra", entry, source)
    script = "from arena.games import *; print(*(find_game(name).id for name in game_ids()))"
    done = python("-c", script, sites=[example_site, tmp_path])
    assert done.stdout.split() == [*OURS, "icicles"]
    assert "from extra is left out" in done.stderr
    assert problem in done.stderr


def test_two_packages_that_claim_one_id_are_both_named(example_site, tmp_path):
    package(tmp_path, "extra", "icicles = icicles:Icicles")
    done = python("-m", "arena.conformance", "icicles", sites=[example_site, tmp_path])
    assert done.returncode == 2
    assert "error: The game 'icicles' from extra and snowpit-icicles is left out" in done.stderr


def test_a_package_may_keep_its_older_rules(example_site, tmp_path):
    source = RENAMED + "class Newer(Mine):\n    rules = 2\nVERSIONS = [Newer, Mine]"
    package(tmp_path, "extra", "mine = extra:VERSIONS", source)
    script = "from arena.games import find_game as f; print(f('mine').rules, f('mine', 1).rules)"
    assert python("-c", script, sites=[example_site, tmp_path]).stdout == "2 1\n"


def test_a_built_in_game_imports_little_and_looks_for_no_packages():
    script = f"""
        import sys
        before = set(sys.modules)
        from arena.games import find_game
        for name in {OURS}:
            find_game(name)
        print(*set(sys.modules) - before)
    """
    loaded = python("-c", script, sites=[]).stdout.split()
    outside = {name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {".".join(name.split(".")[:2]) for name in outside} == {
        "arena",
        "arena.games",
        "arena.melds",
    }
    assert "importlib.metadata" not in loaded
