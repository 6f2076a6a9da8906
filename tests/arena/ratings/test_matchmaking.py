from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from arena.ratings.matchmaking import Contender, match_deals, match_seconds, neediest, seat_table

HOUSE = [Contender(n, owner=0, games=500, margin=5, house=True) for n in (100, 101)]


def bot(id, owner=None, games=500, margin=50, **more):
    return Contender(id, owner or id, games, margin, **more)


def test_a_new_version_goes_first_whatever_its_owner_has_had():
    new = bot(2, games=0, margin=None)
    assert neediest([bot(1), new], spent={2: 1000}) is new


def test_a_settled_ladder_needs_nothing():
    assert neediest([bot(1, margin=20), bot(2, games=5000, margin=200), *HOUSE], {}) is None


def test_leaders_are_held_to_a_tighter_interval():
    leader = bot(2, margin=15, leader=True)
    assert neediest([bot(1, margin=15), leader], {}) is leader


def test_many_slow_bots_buy_no_more_time_than_one_quick_one():
    field = [bot(n, owner=1, game_seconds=2) for n in range(10, 30)]
    field += [bot(2, game_seconds=0.01), *HOUSE]
    spent, rng = Counter(), Random(1)
    for _ in range(300):
        chosen = neediest(field, spent)
        table = seat_table(chosen, field, 4, rng)
        spent[chosen.owner] += match_seconds(table, match_deals(table))
    assert spent[1] == pytest.approx(spent[2], rel=0.05)


def test_a_table_seats_one_bot_an_owner_and_everybody_sometimes():
    field = [bot(n, owner=1 + n % 5, game_seconds=n / 10) for n in range(1, 21)] + HOUSE
    rng, met = Random(1), set()
    for _ in range(500):
        table = seat_table(field[0], field, 4, rng)
        owners = [seated.owner for seated in table if not seated.house]
        assert (len(table), len(set(owners))) == (4, len(owners))
        met.update(table)
    assert met == {other for other in field if other.owner != field[0].owner} | {field[0]}


def test_newcomers_share_their_first_table():
    new = [bot(n, games=0, margin=None) for n in range(1, 5)]
    field = [*new, *map(bot, range(5, 50)), *HOUSE]
    assert set(seat_table(new[0], field, 4, Random(1))) == set(new)


def test_house_bots_fill_empty_seats_twice_if_need_be():
    alone = bot(1)
    table = seat_table(alone, [alone, *HOUSE], 6, Random(1))
    assert (table[0], set(table[1:]), len(table)) == (alone, set(HOUSE), 6)


def test_a_bot_with_nobody_to_play_gets_no_table():
    assert seat_table(HOUSE[0], HOUSE[:1], 2, Random(1)) is None


@pytest.mark.parametrize(
    ("change", "deals"),
    [
        ({}, 19),
        ({"game_seconds": 2.0}, 1),
        ({"start_seconds": 0.5}, 64),
        ({"games": 0}, 1),
    ],
    ids=["quick", "slow", "slow to start", "new"],
)
def test_a_match_is_sized_by_its_cost(change, deals):
    assert match_deals([replace(bot(1, game_seconds=0.01), **change)] * 4) == deals


def test_a_settled_bot_plays_on_until_it_can_be_told_from_its_boss():
    challenger = bot(2, games=9000, margin=5, boss=100)
    assert neediest([bot(1, margin=5), challenger, *HOUSE], {}) is challenger


def test_a_boss_is_always_seated_however_slow_and_shared_among_its_challengers():
    boss = replace(HOUSE[0], game_seconds=5)
    challengers = [bot(n, boss=boss.id) for n in (1, 2, 3)]
    field = [*challengers, *map(bot, range(4, 50)), boss]
    for seed in range(20):
        assert set(seat_table(field[0], field, 4, Random(seed))) == {*challengers, boss}


def test_a_match_against_a_boss_is_short():
    assert [match_deals([bot(1, boss=boss), *HOUSE, bot(2)]) for boss in (None, 100)] == [64, 6]


def test_a_held_house_bot_plays_only_a_few_games():
    held = [bot(1, games=games, margin=0, house=True) for games in (11, 12)]
    assert [each.need > 1 for each in held] == [True, False]


def test_a_master_fills_no_seat_and_delays_no_first_rating():
    field = [bot(1, house=True), bot(2, house=True, master=True)]
    for seed in range(20):
        first = seat_table(bot(3, games=0), field, 4, Random(seed))
        later = seat_table(bot(3), field, 4, Random(seed))
        assert [each.id for each in first] == [3, 1, 1, 1]
        assert [each.id for each in later].count(2) <= 1
