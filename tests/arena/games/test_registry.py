import pytest

from arena.games import NoSuchGame, find_game


def test_an_unknown_game_is_named_beside_the_known_ones():
    with pytest.raises(NoSuchGame, match=r"no game 'chess'\. The games: melding-snow, must-not"):
        find_game("chess")


def test_an_unknown_rules_version_is_named():
    with pytest.raises(NoSuchGame, match="Avalanche has no rules version 7"):
        find_game("avalanche", 7)


def test_an_unknown_variant_is_named():
    with pytest.raises(
        NoSuchGame, match=r"no variant 'standard'\. Its variants: strategic, classic"
    ):
        find_game("snowball-fight")(4, "standard")
