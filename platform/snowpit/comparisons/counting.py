"""Adding played pairs to a comparison's totals. The caller holds the ladder's lock."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from statistics import fmean

from arena.ratings.sequential import Variety, game_score
from snowpit.comparisons.models import Comparison, Pair, WideDeal
from snowpit.matches.models import Match

DEALS_SHOWN = 6


def count(pair: Pair, comparison: Comparison) -> None:
    test, widest = comparison.test, comparison.widest
    new, old = _fingerprints(pair.new), _fingerprints(pair.old)
    variety = _variety_before(pair) if new and old else Variety()
    distinct = variety.games
    for deal, games in _deals(pair):
        novelty = variety.add(*([side[at] for at in games] if side else [] for side in (new, old)))
        test.add(deal["new_score"], deal["old_score"], novelty)
        if _width(deal) and novelty:
            widest.append(deal)
    comparison.repeats += len(new) + len(old) - (variety.games - distinct)
    comparison.totals = asdict(test)
    comparison.widest = sorted(widest, key=_width, reverse=True)[:DEALS_SHOWN]
    comparison.games += pair.new.games + pair.old.games
    comparison.new_faults += pair.new.seats.get(entrant=0).faults
    comparison.old_faults += pair.old.seats.get(entrant=0).faults
    comparison.save()
    Pair.objects.filter(pk=pair.pk).update(counted=True, fingerprints=[new, old] if new else None)
    Match.objects.filter(pk__in=[pair.new_id, pair.old_id]).update(sealed=False)


def recount(comparison: Comparison) -> None:
    """From nothing, once a pair that was counted has been dropped."""
    comparison.totals, comparison.widest = {}, []
    comparison.games = comparison.repeats = comparison.new_faults = comparison.old_faults = 0
    comparison.save()
    for pair in comparison.pairs.filter(counted=True).select_related("new", "old").order_by("pk"):
        count(pair, comparison)


def _fingerprints(match: Match) -> list[str]:
    if not match.fingerprints(range(match.players)):
        return []  # and a built-in game is spared the query
    return match.fingerprints(list(match.seats.values_list("submission", flat=True)))


def _variety_before(pair: Pair) -> Variety:
    earlier = Pair.objects.filter(comparison=pair.comparison_id, pk__lt=pair.pk, counted=True)
    variety = Variety()
    for new, old in filter(None, earlier.values_list("fingerprints", flat=True)):
        variety.add(new, old)
    return variety


def _deals(pair: Pair) -> Iterator[tuple[WideDeal, list[int]]]:
    """Each with the indices of its games."""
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
        deal = WideDeal(
            new_match=pair.new_id,
            old_match=pair.old_id,
            index=widest,
            new_score=new_score,
            old_score=old_score,
        )
        yield deal, games


def _width(deal: WideDeal) -> float:
    return abs(deal["new_score"] - deal["old_score"])
