"""What a running comparison's result rests on: see `pages.live`."""

from typing import Any

from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.comparisons.models import Comparison
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.selectors import visible_comparisons
from snowpit.matches.notices import recent_notice
from snowpit.matches.waits import Wait, wait_for_any
from snowpit.pages.prepared import prepared


def comparison_basis(reader: Reader, pk: int) -> object:
    if not (found := _comparison(reader, pk)):
        return None
    return [found, recent_notice(["comparison", pk, found], lambda: _wait(reader, pk))]


def _wait(reader: Reader, pk: int) -> Wait | None:
    comparison = visible_comparisons(reader).filter(pk=pk).first()
    return wait_for_any(ComparisonRunner(comparison).matches()) if comparison else None


@prepared
def _comparison(reader: Reader, pk: int) -> QuerySet[Any, Any]:
    found = visible_comparisons(reader).filter(pk=pk, status=Comparison.Status.RUNNING)
    return found.values_list("games", "totals", "widest", "notice", "new_faults", "old_faults")
