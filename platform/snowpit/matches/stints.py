"""One worker's stay at one match: what it costs the sponsor, and when it must give way.

A match's length cannot be known beforehand, so it may have to stop between two games and go on
later. It is never cut short, or a bot that was losing could end it by slowing down.
"""

from collections.abc import Callable, Collection
from time import monotonic

from django.db.models import F

from snowpit.matches import order, queue, shares
from snowpit.matches.models import Match
from snowpit.matches.order import Priority, Ticket

FIRST_LOOK_SECONDS = 2.0
"""Before this it gives way only to a short practice run, and afterwards to all that is urgent."""
TURN_SECONDS = 15.0
"""After this it also gives way to any match that has as good a claim."""
PLAY_TO_RESTART_RATIO = 5
_LOOK_AGAIN_SECONDS = 0.5
_GLANCE_SECONDS = 0.05


class Stint:
    def __init__(
        self,
        match: Match,
        languages: Collection[str],
        other_work: Callable[[], list[Ticket]] = list,
    ) -> None:
        """`other_work` gives what else is waiting for this worker, apart from matches."""
        self._match, self._languages, self._other_work = match, languages, other_work
        self._began = self._charged = monotonic()
        self._next_look = self._began + FIRST_LOOK_SECONDS
        self._next_glance = self._began
        self._seen: set[int] = set()

    def should_give_way(self, restart_seconds: float) -> bool:
        """Asked between games. `restart_seconds` is what starting its bots again would cost."""
        match = self._match
        # Its author's next run is waiting for this one to end.
        if match.purpose == Match.Purpose.PRACTICE and not queue.still_claimed(match).exists():
            return True
        if (now := monotonic()) < self._next_look:
            return self._sees_a_short_run(now) and self._is_outranked_by_a_short_run()
        self._next_look = now + _LOOK_AGAIN_SECONDS
        had_turn = now - self._began >= max(TURN_SECONDS, PLAY_TO_RESTART_RATIO * restart_seconds)
        rivals = queue.waiting()
        if not had_turn:
            rivals = rivals.filter(priority__lt=Priority.ROUTINE)
        playable = queue.playable(rivals, self._languages) + self._other_work()
        if playable or now - self._charged > TURN_SECONDS:
            self.charge()
        return bool(playable) and self._is_outranked(playable, had_turn)

    def charge(self) -> None:
        """For all the time since it was last charged."""
        match, now = self._match, monotonic()
        seconds, self._charged = now - self._charged, now
        shares.charge(Ticket.of(match).share, seconds)
        if match.purpose == Match.Purpose.PRACTICE:
            shares.charge(shares.practice_key(match.sponsor_id), seconds)
        if match.asked_by_id:
            Match.objects.filter(pk=match.pk).update(quota_seconds=F("quota_seconds") + seconds)

    def _sees_a_short_run(self, now: float) -> bool:
        """One that it has not seen before. This is cheap enough to ask all the time."""
        if now < self._next_glance:
            return False
        self._next_glance = now + _GLANCE_SECONDS
        before, self._seen = self._seen, queue.queued_short_runs()
        return bool(self._seen - before)

    def _is_outranked_by_a_short_run(self) -> bool:
        rivals = queue.playable(queue.waiting().filter(pk__in=self._seen), self._languages)
        return bool(rivals) and self._is_outranked(rivals, had_turn=False)

    def _is_outranked(self, rivals: list[Ticket], had_turn: bool) -> bool:
        # Read again, since its owner's next upload lowers a trial's priority.
        priority = queue.still_claimed(self._match).values_list("priority", flat=True).first()
        if priority is None:
            return True
        self._match.priority = priority
        own = Ticket.of(self._match)
        ranked = order.in_order([*rivals, own])
        best, first = ranked[0]
        rank = next(rank for rank, ticket in ranked if ticket is own)
        if best.urgency < rank.urgency:
            return True
        if first.share == own.share and first.priority < own.priority:
            return True
        return had_turn and not rank.is_urgent and first is not own
