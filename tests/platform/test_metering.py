from arena.referee.player import Player
from snowpit.matches.metering import Metered


def test_it_passes_on_all_that_the_referee_may_ask_of_a_player():
    """One that it missed would fall back on the default, and do nothing, on the site alone."""
    assert {name for name in vars(Player) if not name.startswith("_")} <= set(vars(Metered))
