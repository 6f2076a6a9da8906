"""Which of a season's games have been played before. The caller holds the ladder's lock."""

from collections import Counter
from collections.abc import Sequence

from snowpit.ratings.models import DistinctGame


def count_games(season_id: int, fingerprints: Sequence[str], sign: int) -> int:
    """Add a match's games, or with a `sign` of -1 take them out. Gives how many are repeats."""
    if not fingerprints:
        return 0
    known = DistinctGame.objects.filter(season=season_id, fingerprint__in=fingerprints)
    before = Counter(dict(known.values_list("fingerprint", "times")))
    after = {each: before[each] + sign * times for each, times in Counter(fingerprints).items()}
    DistinctGame.objects.bulk_create(
        [DistinctGame(season_id=season_id, fingerprint=key, times=n) for key, n in after.items()],
        update_conflicts=True,
        unique_fields=["season", "fingerprint"],
        update_fields=["times"],
    )
    return len(fingerprints) - sum(not (before[each] and after[each]) for each in after)
