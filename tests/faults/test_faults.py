import pytest

from tests.faults.run import FaultRun


@pytest.mark.matrix
@pytest.mark.parametrize("production", [False, True], ids=["SQLite", "PostgreSQL and Redis"])
def test_nothing_is_lost_or_doubled_whatever_dies(native, tmp_path, production):
    """One fault of each kind. benchmarks/faults.py is the long run."""
    found = FaultRun(tmp_path, production=production, seed=1).run(6)
    assert len(found["faults"]) == 6
    assert found["uploads"] > 0
    assert found["stopped, and went on"] > 0
    assert found["set aside, and retried"] == found["stray files"] == 0
    assert found["replays"] > found["matches"] > found["uploads"]
