"""The scheduler's part in a tournament: starting it on time, and keeping its tables in play."""

from collections.abc import Iterator
from typing import Self

from django.db.models import Q, QuerySet
from django.utils import timezone

from arena.games import find_game
from arena.tournaments import HOUSE, Seating
from snowpit.bots.house import successor
from snowpit.bots.models import Submission
from snowpit.errors import Refused
from snowpit.matches.models import Match
from snowpit.operations.models import Flag
from snowpit.series import SeriesRunner
from snowpit.tournaments import starting, tables
from snowpit.tournaments.entering import take_out, take_out_the_absent
from snowpit.tournaments.models import Entrant, Table, Tournament
from snowpit.tournaments.selectors import standing_tables
from snowpit.tournaments.sizing import rehearse_draw

Status = Tournament.Status


class TournamentRunner(SeriesRunner):
    purpose = Match.Purpose.TOURNAMENT

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament, tournament.ladder)
        self.tournament = tournament
        self._rounds_to_store: list[Seating] = []

    @classmethod
    def live(cls) -> Iterator[Self]:
        now = timezone.now()
        voided = Table.objects.filter(struck=False, match__status=Match.Status.VOID)
        to_qualify = Q(entry=Tournament.Entry.STANDINGS, qualified_at=None, deadline__lte=now)
        due = Tournament.objects.filter(
            Q(status__in=[Status.RUNNING, Status.PAUSED])
            | Q(Q(starts_at__lte=now) | to_qualify, status=Status.OPEN)
            | Q(status=Status.FINISHED, pk__in=voided.values("tournament"))
        )
        return map(cls, due.select_related("ladder").order_by("pk"))

    def is_due(self) -> bool:
        """Always. A large draw takes seconds to work out, so that is done here."""
        tournament = self.tournament
        if tournament.status != Status.OPEN:
            self._rounds_to_store = tables.rounds_to_store(tournament)
        elif tournament.starts_at and tournament.starts_at <= timezone.now():
            rehearse_draw(tournament)
        return True

    def is_playing(self) -> bool:
        return self.tournament.status == Status.RUNNING

    def matches(self) -> QuerySet[Match]:
        return tables.matches_of(self.tournament).filter(table__struck=False)

    def refresh(self) -> bool:
        self.tournament.lock()
        return self.tournament.status != Status.CANCELLED

    def forget(self, annulled: list[Match]) -> None:
        # First, so that a table which is drawn again just as it was can keep its result.
        tables.take_results(self.tournament)
        tables.replace_annulled(self.tournament, annulled)
        tables.review(self.tournament)
        # It may have been over when they went.
        itself = Tournament.objects.filter(pk=self.tournament.pk)
        if take_out_the_absent(itself, "It has nobody left who may take part."):
            self.tournament.refresh_from_db()

    def take_results(self) -> None:
        tournament = self.tournament
        if tournament.status == Status.OPEN:
            _open_on_time(tournament)
        elif tables.is_review_due(tournament, tables.take_results(tournament)):
            tables.review(tournament)
        if tournament.is_under_way:
            _replace_lost_filler(tournament)
            tables.store_rounds(tournament, self._rounds_to_store)
            _take_out_those_who_cannot_play(tournament)

    def queue_more(self) -> None:
        if self.tournament.status == Status.RUNNING:
            self._queue_tables()
        elif self.tournament.status == Status.PAUSED:
            tables.park(self.tournament)  # a worker may have handed one back

    def _queue_tables(self) -> None:
        tournament, room = self.tournament, self.room()
        seconds = tournament.planned_seconds / tournament.planned_matches
        unqueued = standing_tables(tournament).filter(settled=False, match=None)
        if room <= 0 or not (wanted := list(unqueued[:room])):
            return
        entrants = tournament.entrants.exclude(number=None).select_related("submission")
        versions: dict[int | None, Submission | None] = {e.number: e.submission for e in entrants}
        assert tournament.filler
        versions[HOUSE] = tournament.filler
        for table in wanted:
            table.match = self.queue(
                [version for seat in table.seats if (version := versions[seat])],
                **tournament.conditions(),
                rules=tournament.rules,
                stand_in=tournament.filler.digest,
                deals=table.deals,
                seconds=seconds,
                keep=True,
                public_from=None if tournament.held_back else timezone.now(),
            )
            table.save(update_fields=["match"])


def _open_on_time(tournament: Tournament) -> None:
    now = timezone.now()
    closed = tournament.deadline <= now
    if tournament.has_yet_to_qualify and closed and not starting.awaits_trials(tournament):
        starting.qualify(tournament)
    if tournament.starts_at and tournament.starts_at <= now:
        try:
            starting.start(tournament)
        except Refused as refusal:
            if tournament.notice != str(refusal):
                tournament.notice = str(refusal)
                tournament.save(update_fields=["notice"])


def _replace_lost_filler(tournament: Tournament) -> None:
    """Played tables stand, since nobody is placed by their result against the house."""
    old = tournament.filler
    if old and (new := successor(old, find_game(tournament.game, tournament.rules))) != old:
        tournament.filler = new
        tournament.notice = f"{old} is no longer installed, so {new} fills empty seats from now on."
        tournament.save(update_fields=["filler", "notice"])
        text = f"“{tournament}”: {tournament.notice}"
        Flag.raise_once(f"house/tournament/{tournament.pk}/{old.pk}", tournament.ladder_id, text)


def _take_out_those_who_cannot_play(tournament: Tournament) -> None:
    playing = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    for entrant in playing.filter(submission__bot__disqualified=True):
        reason = "Its bot was disqualified from the ladder."
        take_out(entrant, Entrant.Status.DISQUALIFIED, reason, by=None)
    for entrant in playing.filter(submission__archive=""):
        take_out(entrant, Entrant.Status.WITHDRAWN, "Its account was deleted.", by=None)
