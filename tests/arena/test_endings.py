"""Who won and by which rule, in words."""

import pytest

from arena.games import Game
from arena.games.snowball_fight import SnowballFight
from arena.games.snowman_meltdown import SnowmanMeltdown
from arena.replay import FaultAt, result_of, walk
from arena.replay.words import ending_of
from tests.replays import recorded

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def ended(recording):
    *_, end = walk(recorded(recording))
    return end.game


def ending(game, faulted=()):
    result = result_of(game, [FaultAt(seat, "timeout", 9) for seat in faulted])
    return str(ending_of(game, result, NAMES[: game.players]))


@pytest.mark.parametrize(
    ("recording", "words"),
    [
        (
            "melding-snow-tie-break",
            "Ann wins. The highest total wins: a column's sum, and a bonus of 5 for each space "
            "that is less than the one below it. "
            "The tie on 34 goes to the better fourth hand: 4 for Cy and 8 for Di.",
        ),
        (
            "must-not-follow-shared-win",
            "Bo and Cy share the win. The most points win. The tie on 4 goes to the fewest table "
            "wilds: 2 for Bo and 2 for Cy. That leaves Bo and Cy level.",
        ),
        (
            "avalanche-standard-6p-1",
            "Bo wins. The most cards collected win. No rule breaks the tie on 22 between Cy and "
            "Ed. No rule breaks the tie on 7 between Ann and Di.",
        ),
        (
            "snowball-fight-classic-4p-1",
            "Cy wins. Only Cy is left standing. "
            "Later out is better: first went Ann, then Bo, then Di.",
        ),
        ("snowman-meltdown-standard-2p-1", "Ann wins. Only Ann has a snowman left. Bo went out."),
        (
            "snowman-meltdown-turn-cap",
            "Ann wins. The game stops at its limit of 400 turns. "
            "Of those still in, the greatest total size wins: 11 for Ann and 7 for Bo.",
        ),
    ],
)
def test_a_recorded_game_explains_its_ending(recording, words):
    assert ending(ended(recording)) == words


def test_at_the_limit_of_moves_the_fewest_hits_win():
    game = SnowballFight(4)
    game.moves, game.out = 2000, [0]
    for front, hits in zip(game.fronts, [10, 3, 7, 3], strict=True):
        front["hits"] = hits
    assert ending(game) == (
        "Bo and Di share the win. The game stops at its limit of 2,000 moves. Of those still in, "
        "the fewest hits win: 3 for Bo, 7 for Cy and 3 for Di. "
        "No rule breaks the tie on 3 between Bo and Di. Ann went out."
    )


def test_at_the_limit_of_turns_coins_break_a_tie_among_those_still_in():
    game = SnowmanMeltdown(4)
    game.snowmen, game.coins, game.out = [[("a1", 2)], [], [("b1", 2)], []], [1, 0, 4, 0], [3, 1]
    assert ending(game) == (
        "Cy wins. The game stops at its limit of 800 turns. Of those still in, the greatest total "
        "size wins: 2 for Ann and 2 for Cy. The tie on 2 goes to the most coins: 1 for Ann and 4 "
        "for Cy. Later out is better: first went Di, then Bo."
    )


@pytest.mark.parametrize(
    ("faulted", "start"),
    [
        ([2], "Di wins. Cy faulted, and so comes last, however a stand-in played on."),
        ([3, 2], "Bo wins. Cy and Di faulted, and so share the last place,"),
        ([0, 1, 2, 3], "Every player faulted. They all share one place"),
    ],
)
def test_a_fault_comes_last_though_its_stand_in_won(faulted, start):
    assert ending(ended("snowball-fight-classic-4p-1"), faulted).startswith(start)


def test_the_default_credits_the_scores_only_where_they_decide():
    by_score, by_more = ended("must-not-follow-shared-win"), ended("melding-snow-tie-break")
    assert Game.explain_ranks(by_score, NAMES) == (
        "The highest score wins. No rule breaks the tie on 4 between Bo and Cy."
    )
    assert Game.explain_ranks(by_more, NAMES).endswith("and not the scores alone.")


def test_a_column_adds_up_in_the_terminal():
    text = ended("melding-snow-tie-break").text(NAMES[:4])
    rows = [line.replace("]", " ").split("[")[1].split() for line in text.splitlines()[1:5]]
    assert [sum(map(int, [*row[:4], row[6]])) for row in rows] == [40, 28, 34, 34]
    assert [row[8] for row in rows] == ["40", "28", "34", "34"]
