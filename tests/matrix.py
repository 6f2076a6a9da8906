"""For a long test with many cases, of which the usual run has time for only some."""

import pytest


def in_matrix_but(cases, *kept):
    """Parameters, of which all but those `kept` are left to `python -m benchmarks.matrix`."""
    assert set(kept) <= set(cases)
    return [
        case if case in kept else pytest.param(case, marks=pytest.mark.matrix) for case in cases
    ]
