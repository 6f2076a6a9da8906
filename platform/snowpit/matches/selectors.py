"""Who sees which match. Every page and route starts from here."""

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from snowpit.accounts.models import Reader
from snowpit.bots.selectors import inspectable_bots
from snowpit.ladders.selectors import organised_ladders, visible_ladders
from snowpit.matches.models import Match, Seat


def visible_matches(reader: Reader) -> QuerySet[Match]:
    # Asked of each row: given `ladder__in`, SQLite gathers and sorts every match to list a few.
    on_a_visible_ladder = Exists(visible_ladders(reader).filter(pk=OuterRef("ladder")))
    matches = Match.objects.filter(Q(ladder=None) | on_a_visible_ladder, sealed=False)
    if reader.is_staff:
        return matches
    public = Q(public_from__lte=timezone.now())
    if not reader.is_authenticated:
        return matches.filter(public)
    seats = Seat.objects.filter(match=OuterRef("pk"))
    own = Exists(seats.filter(submission__bot__owner__members=reader))
    organised = Exists(organised_ladders(reader).filter(pk=OuterRef("ladder")))
    # A tournament's results are held back from its entrants too.
    in_tournament = Q(purpose=Match.Purpose.TOURNAMENT)
    # And a practice run is no business of its opponents'.
    practice = Q(purpose=Match.Purpose.PRACTICE)
    own_run = practice & Q(asked_by=reader)
    return matches.filter(public | organised | own_run | (own & ~in_tournament & ~practice))


def listed_matches(reader: Reader) -> QuerySet[Match]:
    """A practice run is reached only by its address."""
    return visible_matches(reader).exclude(purpose=Match.Purpose.PRACTICE)


def cancellable_matches(reader: Reader) -> QuerySet[Match]:
    """Those that the reader runs or asked for. An owner cannot cancel a rated match."""
    if reader.is_staff:
        return Match.objects.all()
    if not reader.is_authenticated:
        return Match.objects.none()
    own_trial = Q(purpose=Match.Purpose.TRIAL, sponsor__in=reader.owners.all())
    asked = Q(own_trial | Q(asked_by=reader), ladder__in=visible_ladders(reader))
    return Match.objects.filter(asked | Q(ladder__in=organised_ladders(reader)))


def inspectable_seats(reader: Reader) -> QuerySet[Seat]:
    """Those whose private record the reader may see, in a match that they may see."""
    # Whoever may see a practice run may see what its draft printed.
    in_sight = Exists(visible_matches(reader).filter(pk=OuterRef("match")))
    draft = Q(in_sight, submission__bot__is_practice=True)
    return Seat.objects.filter(Q(submission__bot__in=inspectable_bots(reader)) | draft)


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Ready to be listed, in a fixed number of queries."""
    seats = Seat.objects.select_related("submission__bot__owner")
    listed = matches.select_related("ladder", "ruling").defer("results")
    return listed.prefetch_related(Prefetch("seats", seats))


def unfinished_matches(reader: Reader) -> QuerySet[Match]:
    """Those that the reader may cancel: the ones in play, and then the ones that are waiting."""
    statuses = [Match.Status.RUNNING, Match.Status.QUEUED]
    found = cancellable_matches(reader).filter(status__in=statuses)
    found = found.exclude(purpose=Match.Purpose.PRACTICE)
    return with_seats(found).order_by("-status", "priority", "pk")
