from itertools import combinations
from pathlib import PurePosixPath
from typing import get_args

import pytest

from arena.games import find_game
from arena.intake.names import language_by_suffix
from arena.similarity import Job, Program, fingerprints, rank, ranking
from snowpit.starters import Language, starter
from tests.disguises import disguised, original_of, solutions
from tests.seats import EXAMPLE


def ranked(*programs, given=()):
    return rank(Job([Program(n, files, [n]) for n, files in enumerate(programs)], list(given)))


def starter_code(language):
    files = starter(find_game("avalanche"), language).items()
    return {name: text for name, text in files if language_by_suffix(PurePosixPath(name))}


def test_every_disguised_copy_ranks_above_every_honest_pair(monkeypatch):
    monkeypatch.setattr(ranking, "LEAST_SIMILARITY", 0.001)
    authors = list(solutions())
    given = [("bot.py", EXAMPLE.read_text()), *starter_code("javascript").items()]
    found = {pair.ids: pair.similarity for pair in ranked(*solutions().values(), given=given).pairs}
    copies, honest = [], []
    for (a, one), (b, other) in combinations(enumerate(authors), 2):
        (copies if original_of(one) == original_of(other) else honest).append(found.get((a, b), 0))
    print(f"copies: {sorted(copies)}; the closest of {len(honest)} honest pairs: {max(honest)}")
    assert len(copies) == 5
    assert min(copies) > 0.5 > 0.3 > max(honest)


@pytest.mark.parametrize("language", get_args(Language))
def test_renaming_comments_and_layout_hide_nothing_and_what_was_given_counts_for_nothing(language):
    files = starter_code(language)
    copy = {f"a/{name}": disguised(name, text) for name, text in files.items()}
    assert ranked(files, copy).pairs[0].similarity > 0.9
    assert ranked(copy, copy, given=files.items()).pairs == []


def test_passages_give_the_lines_on_both_sides():
    bot = solutions()["ann"]["bot.py"]
    body = bot[bot.index("def unseen") : bot.index("def decide")].strip()
    [pair] = ranked({"a.py": bot}, {"b.py": f"# mine\n\n{disguised('b.py', body)}"}).pairs
    [passage] = pair.passages
    assert (passage.files, passage.first_lines) == (("a.py", "b.py"), (13, 3))
    assert passage.last_lines == (27, 17)


def test_an_author_is_not_compared_with_themselves_and_two_authors_only_once():
    files = solutions()["ann"]
    programs = [Program(1, files, [1]), Program(2, files, [1]), Program(3, files, [1, 2])]
    programs += [Program(4, files, [2]), Program(5, {}, [3]), Program(6, {"a.zig": "\0'"}, [4])]
    assert [pair.ids for pair in rank(Job(programs, [])).pairs] == [(1, 4)]
    assert ranked().pairs == []


def test_a_text_that_is_slow_to_read_is_named_and_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(fingerprints, "SECONDS_A_PROGRAM", 0.3)
    found = ranked(solutions()["ann"], {"a.cpp": "int a(b " * 200_000}, solutions()["ann"])
    assert (found.read_in_part, found.pairs[0].ids) == ([1], (0, 2))
