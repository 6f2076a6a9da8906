"""The same seeds give the same games."""

import pytest

from tests.released import RELEASES
from tests.released.games import digest

KEPT = [
    pytest.param(*line.split(maxsplit=1), id=f"{release.name} {line.split(maxsplit=1)[1]}")
    for release in RELEASES
    for line in (release / "games.txt").read_text().splitlines()
]


@pytest.mark.parametrize(("kept", "case"), KEPT)
def test_a_seed_gives_the_games_that_it_gave(kept, case):
    assert digest(*case.split()) == kept
