"""The scheduler's part in a comparison: queueing pairs of matches until the answer is clear."""

from collections.abc import Iterator
from random import Random
from typing import Self

from django.db.models import Q, QuerySet, prefetch_related_objects

from arena import seeds
from arena.house import SEARCH, HouseBot, stand_in
from arena.house.absence import MASTERS
from arena.ratings.leagues import OPENED_BY
from arena.ratings.sequential import match_size
from snowpit.bots.house import house_bot_of, house_submission, is_installed
from snowpit.bots.models import HOUSE_LANGUAGE, Bot, Submission
from snowpit.comparisons.counting import count, recount
from snowpit.comparisons.models import Comparison, Pair
from snowpit.matches.game_errors import REASON as GAME_FAILED
from snowpit.matches.house import gone_from
from snowpit.matches.models import Match, Ruling
from snowpit.matches.queue import cancel
from snowpit.matches.quotas import minutes_allowed, minutes_left
from snowpit.operations.selectors import working_languages
from snowpit.ratings.models import Entry
from snowpit.series import SeriesRunner

Status = Comparison.Status

PAIRS_IN_PLAY = 2


class ComparisonRunner(SeriesRunner):
    purpose = Match.Purpose.COMPARISON

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison, comparison.new.bot.ladder)
        self.comparison = comparison

    @classmethod
    def live(cls) -> Iterator[Self]:
        void = Match.objects.filter(status=Match.Status.VOID, purpose=cls.purpose)
        voided = Pair.objects.filter(Q(new__in=void) | Q(old__in=void)).values("comparison")
        live = Comparison.objects.filter(Q(status=Status.RUNNING) | Q(pk__in=voided))
        return map(cls, live.select_related("new__bot__ladder").order_by("pk"))

    @property
    def event(self) -> str:
        return ""  # it uses its owner's share

    def is_playing(self) -> bool:
        return self.comparison.is_running

    def matches(self) -> QuerySet[Match]:
        return _matches_of(self.comparison.pairs.all())

    def refresh(self) -> bool:
        current = Comparison.objects.filter(pk=self.comparison.pk)
        if found := current.exists():
            self.comparison.refresh_from_db()
        return found

    def forget(self, annulled: list[Match]) -> None:
        """A pair goes as a whole. A comparison that had finished on it plays on, if it must."""
        comparison = self.comparison
        pairs = comparison.pairs.filter(Q(new__in=annulled) | Q(old__in=annulled))
        were_counted = pairs.filter(counted=True).exists()
        _drop(pairs)
        if were_counted:
            if comparison.status == Status.FINISHED:
                comparison.status = Status.RUNNING
            recount(comparison)
        if comparison.is_running and any(match.game_failed for match in annulled):
            self.end(Status.FAILED, GAME_FAILED)
        called_off = Ruling.objects.filter(match__in=annulled, match__status=Match.Status.CANCELLED)
        if comparison.is_running and (ruling := called_off.first()):
            self.end(Status.STOPPED, f"One of its matches was cancelled: {ruling.reason}")

    def take_results(self) -> None:
        comparison = self.comparison
        if not comparison.is_running:
            return
        waiting = self._waiting()
        # In the order queued, since the pairs that finish first are no fair sample.
        while waiting and waiting[0].new.finished_at and waiting[0].old.finished_at:
            count(waiting.pop(0), comparison)

        is_complete = comparison.reading.settled or comparison.test.is_exhausted
        if is_complete or (self._deals_left(waiting) <= 0 and not waiting):
            self.end(Status.FINISHED)
        elif gone := self._lost_house_bots():
            self.end(Status.STOPPED, f"It began with {gone[0]}, which is no longer installed.")
        elif self.matches().filter(status=Match.Status.FAILED).exists():
            self.end(Status.FAILED)
        elif notice := self._why_it_must_stop():
            self.end(Status.STOPPED, notice)

    def queue_more(self) -> None:
        comparison, waiting = self.comparison, self._waiting()
        left = self._deals_left(waiting)
        if not comparison.is_running or left <= 0 or len(waiting) >= PAIRS_IN_PLAY:
            return
        bot, deals = comparison.new.bot, match_size(self._deals_allowed() - left, left)
        game, first = self.ladder.game_rules, self.matches().order_by("pk").first()
        filler = house_bot_of(game, first.stand_in) if first else stand_in(game)
        opponents, seed = _draw_opponents(comparison, filler), seeds.new_seed()
        payers = {"sponsor_id": bot.owner_id, "asked_by_id": comparison.by_id}
        terms = payers | {"stand_in": filler.digest}
        new, old = (
            self.queue([version, *opponents], seed=seed, deals=deals, sealed=True, **terms)
            for version in (comparison.new, comparison.old)
        )
        comparison.pairs.create(new=new, old=old)

    def end(self, status: Comparison.Status, notice: str = "") -> None:
        self.comparison.status, self.comparison.notice = status, notice
        self.comparison.save(update_fields=["status", "notice"])
        _drop(self.comparison.pairs.filter(counted=False))

    def _lost_house_bots(self) -> list[str]:
        unfinished = _matches_of(self.comparison.pairs.filter(counted=False))
        matches = [*self.matches().order_by("pk")[:1], *unfinished]
        prefetch_related_objects(matches, "seats__submission")
        return [digest for match in matches for digest in gone_from(match)]

    def _why_it_must_stop(self) -> str | None:
        if self.comparison.new.bot.disqualified:
            return "The bot was disqualified."
        if not self.ladder.is_open:
            return "The ladder has closed."
        if self.comparison.by is None:
            return "Whoever asked for it has deleted their account."
        if not minutes_left(self.comparison.by, self.purpose):
            minutes = minutes_allowed(self.purpose)
            return f"One person's comparisons may have the workers for {minutes:g} minutes a day."
        return None

    def _waiting(self) -> list[Pair]:
        pairs = self.comparison.pairs.filter(counted=False)
        return list(pairs.select_related("new", "old").order_by("pk"))

    def _deals_allowed(self) -> int:
        return self.comparison.most_games // (2 * self.ladder.players)

    def _deals_left(self, waiting: list[Pair]) -> int:
        dealt = self.comparison.test.deals + sum(pair.new.deals for pair in waiting)
        return self._deals_allowed() - dealt


def _matches_of(pairs: QuerySet[Pair]) -> QuerySet[Match]:
    return Match.objects.filter(Q(pk__in=pairs.values("new")) | Q(pk__in=pairs.values("old")))


def _drop(pairs: QuerySet[Pair]) -> None:
    """A match that was played but never counted stays sealed."""
    cancel(_matches_of(pairs))
    pairs.delete()


def _draw_opponents(comparison: Comparison, filler: HouseBot) -> list[Submission]:
    """As the ladder would: at random, one to an owner, with the house in any seats left."""
    bot = comparison.new.bot
    field = Submission.objects.filter(
        bot__ladder=bot.ladder,
        status=Submission.Status.ACTIVE,
        language__in=[HOUSE_LANGUAGE, *working_languages()],
    )
    if not _has_beaten_the_search(bot):
        field = field.exclude(language=HOUSE_LANGUAGE, bot__name__in=MASTERS)
    others = list(field.exclude(bot__owner=bot.owner_id).select_related("bot"))
    Random().shuffle(others)
    by_owner = {each.bot.name if each.is_house else each.bot.owner_id: each for each in others}
    seats = bot.ladder.players - 1
    drawn = [_as_it_began(each, comparison) for each in list(by_owner.values())[:seats]]
    return [*drawn, *[house_submission(bot.ladder, filler)] * seats][:seats]


def _has_beaten_the_search(bot: Bot) -> bool:
    """Until then both versions would lose to a master alike, and slowly."""
    leagues = [OPENED_BY[boss] for boss in (SEARCH, *MASTERS)]
    return Entry.objects.filter(submission__bot=bot, rating__league__in=leagues).exists()


def _as_it_began(opponent: Submission, comparison: Comparison) -> Submission:
    """A house bot's version from before any upgrade since."""
    if opponent.is_house and opponent.created_at > comparison.created_at:
        earlier = opponent.bot.submissions.filter(created_at__lte=comparison.created_at)
        then = earlier.order_by("created_at").last()
        if then and is_installed(opponent.bot.ladder.game_rules, then.digest):
            return then
    return opponent
