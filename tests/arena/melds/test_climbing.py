"""The C comparator and its twin give the same answers, and refuse the same arguments."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.melds import climbing as twin

NUMBERS = tuple(range(len(twin.MELDS)))
hands = st.lists(st.integers(0, 12), max_size=20).map(bytes)
seeded = settings(derandomize=True, max_examples=300, deadline=None)


@seeded
@given(hand=hands, on=st.none() | st.sampled_from(NUMBERS))
def test_both_list_the_same_melds(fast, hand, on):
    assert fast.climbing_playable(hand, on, NUMBERS) == twin.climbing_playable(hand, on, NUMBERS)


@seeded
@given(cards=hands | st.sampled_from(twin.MELDS).flatmap(lambda m: st.permutations(m.cards)))
def test_both_classify_alike(fast, cards):
    assert fast.climbing_classify(bytes(cards)) == twin.climbing_classify(bytes(cards))


def test_both_compare_every_pair_alike(fast):
    for meld, other in product(NUMBERS, repeat=2):
        assert fast.climbing_beats(meld, other) == twin.climbing_beats(meld, other)


@pytest.mark.parametrize(
    ("function", "arguments", "error"),
    [
        ("climbing_classify", ["45"], TypeError),
        ("climbing_classify", [b"\x0d"], ValueError),
        ("climbing_beats", [0], TypeError),
        ("climbing_beats", [0, None], TypeError),
        ("climbing_beats", [-1, 0], ValueError),
        ("climbing_beats", [0, 130], ValueError),
        ("climbing_beats", [0, 2**80], ValueError),
        ("climbing_playable", [[1, 2], None, NUMBERS], TypeError),
        ("climbing_playable", [b"\xff", None, NUMBERS], ValueError),
        ("climbing_playable", [b"\x01", 130, NUMBERS], ValueError),
        ("climbing_playable", [b"\x01", None, NUMBERS[:-1]], ValueError),
        ("climbing_playable", [b"\x01", None, list(NUMBERS)], TypeError),
    ],
)
def test_wrong_arguments_raise(fast, function, arguments, error):
    for comparator in (fast, twin):
        with pytest.raises(error):
            getattr(comparator, function)(*arguments)
