import pytest

from arena.ratings.leagues import MOST_MATCHES, Boss, Duel, Duels
from arena.ratings.pairs import Pair

RANDOM, GREEDY, SEARCH = BOSSES = [
    Boss(1, "house:random", "bronze"),
    Boss(2, "house:greedy", "silver"),
    Boss(30, "house:search", "gold"),
]
IN_PLAY = {1: 1200, 2: 1500, 30: 1800}
BOT = 10


def after(**records):
    """Our bot's matches won and lost, against each boss named."""
    duels = Duels(BOSSES)
    for boss in BOSSES:
        won, lost = records.get(boss.name.removeprefix("house:"), (0, 0))
        for ranks in [[1, 2]] * won + [[2, 1]] * lost:
            duels.add_match([BOT, boss.rating_id], [ranks])
    return duels


@pytest.mark.parametrize(
    ("records", "league"),
    [
        ({}, "wood"),
        ({"random": (6, 0)}, "wood"),
        ({"random": (7, 0)}, "bronze"),
        ({"random": (7, 0), "greedy": (55, 45)}, "bronze"),
        ({"random": (7, 0), "greedy": (70, 30), "search": (0, 7)}, "silver"),
        ({"greedy": (0, 7), "search": (7, 0)}, "gold"),
    ],
)
def test_a_bot_stands_above_the_strongest_boss_that_it_has_been_shown_to_beat(records, league):
    assert after(**records).league(BOT, games=1) == league


def test_a_boss_stands_in_the_league_that_it_guards():
    leagues = [after().league(boss.rating_id, games=0) for boss in BOSSES]
    assert leagues == ["wood", "bronze", "silver"]


def test_there_is_no_league_without_games_or_without_bosses():
    assert (after().league(BOT, games=0), Duels([]).league(BOT, games=500)) == (None, None)


def test_a_match_counts_once_however_many_games_and_copies_of_the_boss_it_has():
    duels = Duels(BOSSES)
    duels.add_match([2, BOT, 2, 2], [[2, 1, 3, 4]] * 256)
    assert duels.against(BOT, GREEDY) == Duel(won=1, lead=768)
    assert duels.league(BOT, games=256) == "wood"


def test_narrow_wins_do_not_outweigh_heavy_losses():
    duels = Duels(BOSSES)
    duels.add(Pair(BOT, 30, wins=40, ties=0, losses=5), lead=-20)
    assert duels.league(BOT, games=1000) == "wood"


def test_an_equal_bot_is_promoted_under_one_time_in_twenty_though_we_look_after_every_match():
    """Exactly, by following the chance of every record that has not yet been promoted."""
    waiting = {0: 1.0}
    for played in range(1, 401):
        reached = {
            won: (waiting.get(won, 0) + waiting.get(won - 1, 0)) / 2 for won in range(played + 1)
        }
        waiting = {
            won: chance
            for won, chance in reached.items()
            if 2 * won <= played or not Duel(won, 0, played - won, lead=1).beats
        }
    assert 0.025 < 1 - sum(waiting.values()) < 0.05


@pytest.mark.parametrize(("won", "lost"), [(0, 0), (5, 1), (30, 30), (9000, 9000)])
def test_the_wins_needed_are_just_enough(won, lost):
    needed = Duel(won, 0, lost).wins_needed
    beats = [Duel(won + more, 0, lost, lead=1).beats for more in (needed - 1, needed)]
    assert beats == [False, True]


@pytest.mark.parametrize(
    ("records", "rating", "boss"),
    [
        ({}, 1000, RANDOM),
        ({"random": (7, 0)}, 1300, GREEDY),
        ({"random": (7, 0), "greedy": (0, 7)}, 1300, None),
        ({"random": (7, 0), "greedy": (MOST_MATCHES // 2,) * 2}, 1500, None),
        ({}, 1900, SEARCH),
        ({}, 1810, GREEDY),
        ({"search": (0, 7)}, 1900, GREEDY),
        ({"search": (7, 0)}, 1900, None),
    ],
    ids=[
        "new",
        "next",
        "beaten",
        "level",
        "skips ahead",
        "not too far",
        "falls back",
        "at the top",
    ],
)
def test_a_bot_plays_a_boss_until_one_of_them_is_shown_to_be_stronger(records, rating, boss):
    assert after(**records).to_play(BOT, rating, IN_PLAY) == boss


def test_a_boss_that_is_not_in_play_is_passed_over():
    assert after(random=(7, 0)).to_play(BOT, 1300, {1: 1200, 30: 1800}) == SEARCH
