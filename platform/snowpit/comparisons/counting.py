"""Adding played pairs to a comparison's totals. The caller holds the ladder's lock."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from statistics import fmean

from arena.ratings.sequential import game_score
from snowpit.comparisons.models import Comparison, Pair, WideDeal
from snowpit.matches.models import Match

DEALS_SHOWN = 6


def count(pair: Pair, comparison: Comparison) -> None:
    test, widest = comparison.test, comparison.widest
    for deal in _deals(pair):
        test.add(deal["new_score"], deal["old_score"])
        if _width(deal):
            widest.append(deal)
    comparison.totals = asdict(test)
    comparison.widest = sorted(widest, key=_width, reverse=True)[:DEALS_SHOWN]
    comparison.games += pair.new.games + pair.old.games
    comparison.new_faults += pair.new.seats.get(entrant=0).faults
    comparison.old_faults += pair.old.seats.get(entrant=0).faults
    comparison.save()
    Pair.objects.filter(pk=pair.pk).update(counted=True)
    Match.objects.filter(pk__in=[pair.new_id, pair.old_id]).update(sealed=False)


def recount(comparison: Comparison) -> None:
    """From nothing, once a pair that was counted has been dropped."""
    comparison.totals, comparison.widest = {}, []
    comparison.games = comparison.new_faults = comparison.old_faults = 0
    comparison.save()
    for pair in comparison.pairs.filter(counted=True).select_related("new", "old").order_by("pk"):
        count(pair, comparison)


def _deals(pair: Pair) -> Iterator[WideDeal]:
    new, old = (
        [game_score(0, ranks) for ranks in match.ranks_by_entrant()]
        for match in (pair.new, pair.old)
    )
    by_deal = defaultdict(list)
    for index, game in enumerate(pair.new.results):
        by_deal[game["deal"]].append(index)
    for games in by_deal.values():
        new_score, old_score = fmean(new[at] for at in games), fmean(old[at] for at in games)
        _, widest = max(((new[at] - old[at]) * (new_score - old_score), at) for at in games)
        yield WideDeal(
            new_match=pair.new_id,
            old_match=pair.old_id,
            index=widest,
            new_score=new_score,
            old_score=old_score,
        )


def _width(deal: WideDeal) -> float:
    return abs(deal["new_score"] - deal["old_score"])
