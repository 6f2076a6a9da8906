"""Counting played pairs and queueing more. Each step is one transaction under the ladder's lock."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from random import Random
from statistics import fmean

from django.db import transaction
from django.db.models import Q, QuerySet

from arena import seeds
from arena.house import stand_in
from arena.ratings.sequential import game_score, match_size
from snowpit.bots.house import house_submission
from snowpit.bots.models import HOUSE_LANGUAGE, Bot, Submission
from snowpit.comparisons.models import Comparison, Pair, WideDeal
from snowpit.matches.models import Match, Seat
from snowpit.matches.queue import queue_match
from snowpit.operations.selectors import offered_languages

PAIRS_IN_PLAY = 2
DEALS_SHOWN = 6
CANCELLED = Match.Status.CANCELLED


def run_comparisons() -> float:
    """The scheduler's chore."""
    running = Comparison.objects.filter(status=Comparison.Status.RUNNING)
    for comparison in (found := list(running.select_related("new__bot__ladder"))):
        advance(comparison)
    return 0.5 if found else 2.0


@transaction.atomic
def advance(comparison: Comparison) -> None:
    ladder = comparison.new.bot.ladder
    ladder.lock()
    comparison.refresh_from_db()
    if not comparison.is_running:
        return
    # An opponent's account may have been deleted.
    _drop(comparison.pairs.filter(Q(new__status=CANCELLED) | Q(old__status=CANCELLED)))
    waiting = list(
        comparison.pairs.filter(counted=False).select_related("new", "old").order_by("pk")
    )
    # In the order queued, since the pairs that finish first are no fair sample.
    while waiting and waiting[0].new.finished_at and waiting[0].old.finished_at:
        _count(waiting.pop(0), comparison)

    dealt = comparison.test.deals + sum(pair.new.deals for pair in waiting)
    left = comparison.most_games // (2 * ladder.players) - dealt
    if comparison.reading.settled or (left <= 0 and not waiting):
        end(comparison, Comparison.Status.FINISHED)
    elif any(Match.Status.FAILED in (pair.new.status, pair.old.status) for pair in waiting):
        end(comparison, Comparison.Status.FAILED)
    elif comparison.new.bot.disqualified or not ladder.is_open:
        end(comparison, Comparison.Status.STOPPED)
    elif left > 0 and len(waiting) < PAIRS_IN_PLAY:
        _queue_pair(comparison, match_size(dealt, left))


def end(comparison: Comparison, status: Comparison.Status) -> None:
    comparison.status = status
    comparison.save(update_fields=["status"])
    _drop(comparison.pairs.filter(counted=False))


def _drop(pairs: QuerySet[Pair]) -> None:
    """A match that has been played stays sealed."""
    matches = Match.objects.filter(Q(pk__in=pairs.values("new")) | Q(pk__in=pairs.values("old")))
    matches.filter(status__in=[Match.Status.QUEUED, Match.Status.RUNNING]).update(status=CANCELLED)
    pairs.delete()


def _count(pair: Pair, comparison: Comparison) -> None:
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


def _queue_pair(comparison: Comparison, deals: int) -> None:
    bot = comparison.new.bot
    opponents, seed = _draw_opponents(bot), seeds.new_seed()
    new, old = (
        queue_match(
            bot.ladder,
            Match.Purpose.COMPARISON,
            [Seat(submission=submission) for submission in (version, *opponents)],
            seed=seed,
            deals=deals,
            sponsor_id=bot.owner_id,
            sealed=True,
        )
        for version in (comparison.new, comparison.old)
    )
    comparison.pairs.create(new=new, old=old)


def _draw_opponents(bot: Bot) -> list[Submission]:
    """As the ladder would: at random, one to an owner, with the house in any seats left."""
    field = Submission.objects.filter(
        bot__ladder=bot.ladder,
        status=Submission.Status.ACTIVE,
        language__in=[HOUSE_LANGUAGE, *offered_languages()],
    )
    others = list(field.exclude(bot__owner=bot.owner_id).select_related("bot"))
    Random().shuffle(others)
    by_owner = {each.bot.name if each.is_house else each.bot.owner_id: each for each in others}
    seats = bot.ladder.players - 1
    filler = house_submission(bot.ladder, stand_in(bot.ladder.game_rules))
    return [*by_owner.values(), *[filler] * seats][:seats]
