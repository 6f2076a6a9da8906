"""The C comparator and its twin give the same answers, and refuse the same arguments."""

from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.melds import shedding as twin

NUMBERS = tuple(range(len(twin.MELDS)))
FLOORS = range(twin.LOWEST, twin.HIGHEST + 1)
hands = st.lists(st.integers(0, twin.CARD_COUNT - 1), max_size=30).map(bytes)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(hand=hands, floor=st.sampled_from(FLOORS), used=st.integers(0, 255))
def test_both_list_the_same_melds(fast, hand, floor, used):
    arguments = (hand, floor, used, NUMBERS)
    assert fast.shedding_playable(*arguments) == twin.shedding_playable(*arguments)


def test_a_hand_of_everything_holds_every_meld(fast):
    hand = bytes(range(twin.CARD_COUNT)) * 300
    for comparator in (fast, twin):
        assert comparator.shedding_playable(hand, 3, 0, NUMBERS) == list(NUMBERS)


def test_both_classify_every_handful_alike(fast):
    for size in range(6):
        for cards in combinations_with_replacement(reversed(range(twin.CARD_COUNT)), size):
            assert fast.shedding_classify(bytes(cards)) == twin.shedding_classify(bytes(cards))


def test_both_fit_every_meld_alike(fast):
    for arguments in product(NUMBERS, FLOORS, [0, *(1 << kind for kind in range(8))]):
        assert fast.shedding_fits(*arguments) == twin.shedding_fits(*arguments)


@pytest.mark.parametrize(
    ("function", "arguments", "error"),
    [
        ("shedding_classify", [], TypeError),
        ("shedding_classify", [None], TypeError),
        ("shedding_classify", [b"\x12"], ValueError),
        ("shedding_fits", [0, 3], TypeError),
        ("shedding_fits", [0, 3.0, 0], TypeError),
        ("shedding_fits", [-1, 3, 0], ValueError),
        ("shedding_fits", [len(NUMBERS), 3, 0], ValueError),
        ("shedding_fits", [0, 2, 0], ValueError),
        ("shedding_fits", [0, 11, 0], ValueError),
        ("shedding_fits", [0, 3, 256], ValueError),
        ("shedding_fits", [0, 3, -(2**80)], ValueError),
        ("shedding_playable", [b"", 3, 0], TypeError),
        ("shedding_playable", ["B3", 3, 0, NUMBERS], TypeError),
        ("shedding_playable", [b"\x00\xff", 3, 0, NUMBERS], ValueError),
        ("shedding_playable", [b"\x01", 2**32 + 3, 0, NUMBERS], ValueError),
        ("shedding_playable", [b"\x01", 3, None, NUMBERS], TypeError),
        ("shedding_playable", [b"\x01", 3, 0, NUMBERS[:-1]], ValueError),
        ("shedding_playable", [b"\x01", 3, 0, list(NUMBERS)], TypeError),
    ],
)
def test_wrong_arguments_raise(fast, function, arguments, error):
    for comparator in (fast, twin):
        with pytest.raises(error):
            getattr(comparator, function)(*arguments)
