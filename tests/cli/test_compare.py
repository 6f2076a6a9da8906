import json
import re
from pathlib import Path

import pytest

from arena.local.comparison import match_sizes
from arena.replay import read_replay, verify
from tests.cli.kit import PATIENT, called, refusal
from tests.cli.terminal import on_a_terminal
from tests.seats import EXAMPLE

pytestmark = pytest.mark.usefixtures("portable")

COMPARE = ("compare", "avalanche")
QUICKLY = ("--players", 2, "--seed", 1, "--jobs", 1)


def test_the_verdict_is_the_same_on_any_cores_and_mirrors_when_swapped(snowpit):
    def compared(*arguments):
        return json.loads(snowpit(*COMPARE, *arguments, "--seed", 1, "--json").stdout)

    found = compared("house:greedy", "house:random", "--jobs", 1)
    low, high = found["interval"]
    assert found["verdict"] == "stronger"
    assert 0 < low < found["elo"] < high
    assert found["games"] < 500
    mirrored = {"verdict": "weaker", "elo": -found["elo"], "interval": [-high, -low]}
    assert compared("house:random", "house:greedy", "--jobs", 2) == found | mirrored


def test_a_bot_scores_exactly_as_itself_and_stays_within_max_games(snowpit):
    said = snowpit(*COMPARE, EXAMPLE, EXAMPLE, *QUICKLY, *PATIENT, "--max-games", 30).stdout
    assert said.startswith("Undecided: +0 Elo")
    assert "scored the same in every deal" in said
    assert "28 games" in said


@pytest.mark.parametrize("against", [(), ("--opponent", "house:random")])
def test_the_deals_that_differed_most_are_kept_and_part_where_it_says(snowpit, against):
    said = snowpit(
        *COMPARE, "house:greedy", "house:random", *QUICKLY, *against, "--replays", "kept"
    ).stdout
    told = re.findall(r"step (\d+): NEW chose '(.*)', OLD '(.*)'.\n +NEW: (\S+) +OLD: (\S+)", said)
    assert len(told) == 5
    for step, new_move, old_move, *files in told:
        new, old = (read_replay(Path(file).read_bytes()) for file in files)
        verify(new)
        verify(old)
        at = int(step)
        assert new.steps[:at] == old.steps[:at]
        assert (new.steps[at]["move"], old.steps[at]["move"]) == (new_move, old_move)
        seat = new.steps[at]["seat"]
        assert new.result.ranks[seat] < old.result.ranks[seat]


def test_head_to_head_plays_only_new_and_more_games_narrow_the_interval(snowpit):
    def compared(*flags):
        rivals = ("house:greedy", "house:random", "--opponent", "house:random")
        return json.loads(called(*COMPARE, *rivals, *QUICKLY, "--json", *flags).stdout)

    early, later = compared(), compared("--min-games", 200)
    assert (early["games"], early["verdict"]) == (16, "stronger")
    assert 200 <= later["games"] < 240
    assert 0 < early["interval"][0] < later["interval"][0] < later["elo"]


def test_a_twin_that_plays_at_random_scores_exactly_a_half_head_to_head(snowpit):
    for name in ("a.py", "b.py"):
        Path(name).write_text("from arena.bot import run\nrun(lambda t: t.rng.choice(t.legal))")
    table = ("a.py", "b.py", "--opponent", "b.py", *QUICKLY, *PATIENT, "--max-games", 16)
    assert "scored the same in every deal" in snowpit(*COMPARE, *table).stdout


def test_faults_are_counted_and_explained_beside_the_json(snowpit):
    Path("broken.py").write_text("raise ValueError('no snow')")
    arguments = ("broken.py", "house:random", *QUICKLY, *PATIENT, "--max-games", 4, "--json")
    done = snowpit(*COMPARE, *arguments)
    assert json.loads(done.stdout)["games"] == 4
    assert "NEW, broken.py, lost 2 games to a fault, first in deal 1" in done.stderr
    assert "ValueError: no snow" in done.stderr


def test_a_terminal_shows_progress_and_ctrl_c_prints_the_result_so_far():
    with on_a_terminal(*COMPARE, EXAMPLE, EXAMPLE, *QUICKLY, *PATIENT, "--within", 0) as terminal:
        terminal.expect(r"of at most 20,000 games: \+0 Elo")
        terminal.interrupt(r"Undecided: \+0 Elo")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--players", 9), "is for 2 to 6 players"),
        (("--players", 2, "--opponent", "a", "--opponent", "b"), "no room for 2 opponents"),
        (("--max-games", 2), "One deal takes 3 games"),
        (("--max-games", 5, "--opponent", "house:search"), "One deal takes 6 games"),
        (("--max-games", 50, "--min-games", 60), "more than --max-games"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(flags, words):
    assert words in refusal(*COMPARE, "house:greedy", "house:random", *flags, status=2)


@pytest.mark.parametrize("deals", [1, 8, 9, 5000])
def test_matches_use_all_the_deals_allowed_and_no_more(deals):
    assert sum(match_sizes(deals)) == deals
    assert max(match_sizes(deals)) <= 64
