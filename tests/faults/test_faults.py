import pytest

from tests.faults.run import FaultRun


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("production", "kinds"), [(False, 6), (True, 8)], ids=["SQLite", "servers"]
)
def test_nothing_is_lost_or_doubled_whatever_dies(native, tmp_path, production, kinds):
    """One fault of each kind. benchmarks/faults.py is the long run."""
    found = FaultRun(tmp_path, production=production, seed=1).run(kinds)
    assert len(found["faults"]) == kinds
    assert found["uploads"] > 0
    assert found["stopped, and went on"] > 0
    assert found["set aside, and retried"] == found["stray files"] == 0
    assert found["replays"] > found["matches"] > found["uploads"]
