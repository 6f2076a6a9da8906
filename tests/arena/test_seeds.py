"""The derivation is published, so these restate it from docs/protocol.md, without `Stream`."""

from hashlib import shake_256

from arena import seeds


def numbers(label, count):
    data = shake_256(label.encode()).digest(8 * count)
    return [int.from_bytes(data[i : i + 8], "big") for i in range(0, len(data), 8)]


def test_a_chance_record_shuffles_and_rolls_from_its_own_stream():
    *keys, roll = numbers("snow/chance/3/1", 7)
    stream, cards = seeds.chance_stream("snow", 3, 1), list("abcdef")
    stream.shuffle(cards)
    assert cards == [card for _, card in sorted(zip(keys, "abcdef", strict=True))]
    assert stream.randrange(6) == roll % 6


def test_rotations_shift_the_deals_order():
    order = sorted(range(4), key=numbers("snow/seating/3", 4).__getitem__)
    assert seeds.seating("snow", 3, 1, 4) == [order[(seat + 1) % 4] for seat in range(4)]


def test_a_bot_seed():
    assert seeds.bot_seed("snow", 3, 1, 2) == numbers("snow/bot/3/1/2", 1)[0] % 2**31
