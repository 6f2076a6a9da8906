"""Lists of matches, which may be too long to count: filtered, newest first, a slice at a time."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django import forms
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django_filters.filters import CharFilter, ChoiceFilter, Filter
from django_filters.rest_framework.filterset import FilterSet

from snowpit.accounts.models import Reader
from snowpit.bots.models import Submission
from snowpit.matches.models import Match, Seat
from snowpit.matches.selectors import listed_matches, visible_matches, with_seats
from snowpit.operations.models import is_language
from snowpit.ratings.models import Entry

Row = TypeVar("Row", bound=Model)

OUTCOMES = {"wins": Q(score__gt=0.5), "losses": Q(score__lt=0.5), "faults": Q(faults__gt=0)}


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**63 - 1, **options)


class IdFilter(Filter):
    field_class = IdField


class RatingFilter(Filter):
    field_class: Any = forms.FloatField


class MatchFilter(FilterSet):
    ladder = CharFilter("ladder__slug", help_text="A ladder's slug.")
    status = ChoiceFilter(choices=Match.Status.choices, method="with_status")
    purpose = ChoiceFilter(choices=Match.Purpose.choices, method="with_purpose")
    bot = IdFilter(method="together", help_text="Those that this bot played, in any version.")
    submission = IdFilter(method="together", help_text="Those that this version played.")
    program = IdFilter(
        method="together",
        help_text="Those of this version, and of its owner's others with the same files, which "
        "share its rating.",
    )
    above = RatingFilter(
        method="together", help_text="Those of a version that the standings now rate above this."
    )
    opponent = IdFilter(method="against", help_text="Those that this bot played too.")
    outcome = ChoiceFilter(
        method="together",
        choices=[(outcome, outcome) for outcome in OUTCOMES],
        help_text="For `bot`, `submission`, `program` or `above`. A loss is a score below a half.",
    )

    def with_purpose(self, matches: QuerySet[Match], name: str, purpose: str) -> QuerySet[Match]:
        if purpose != Match.Purpose.LADDER:
            matches = matches.exclude(purpose=Match.Purpose.LADDER)  # leads SQLite to their index
        return matches.filter(purpose=purpose)

    def with_status(self, matches: QuerySet[Match], name: str, status: str) -> QuerySet[Match]:
        if status != Match.Status.FINISHED:
            return matches.filter(status=status)
        # Nearly all are, and asked directly SQLite would sort them all by way of the queue's index.
        return matches.exclude(status__in=[other for other in Match.Status if other != status])

    def together(self, matches: QuerySet[Match], name: str, value: object) -> QuerySet[Match]:
        """These must all hold of one seat, so `filter_queryset` applies them at once."""
        return matches

    def against(self, matches: QuerySet[Match], name: str, bot: int) -> QuerySet[Match]:
        return matches.filter(
            Exists(Seat.objects.filter(match=OuterRef("pk"), submission__bot=bot))
        )

    def filter_queryset(self, queryset: QuerySet[Match]) -> QuerySet[Match]:
        matches: QuerySet[Match] = super().filter_queryset(queryset)
        given, seat = self.form.cleaned_data, Q()
        if given.get("bot") is not None:
            seat &= Q(submission__in=Submission.objects.filter(bot=given["bot"]))
        if given.get("submission") is not None:
            seat &= Q(submission=given["submission"])
        if given.get("program") is not None:
            seat &= Q(submission__in=_with_the_files_of(given["program"]))
        if given.get("above") is not None:
            listed = Entry.objects.filter(listed=True, season__closed_at=None)
            strong = listed.filter(rating__value__gt=given["above"])
            seat &= Q(submission__in=strong.values("submission"))
        if given.get("outcome"):
            seat &= OUTCOMES[given["outcome"]]
        return matches.filter(pk__in=Seat.objects.filter(seat).values("match")) if seat else matches


def _with_the_files_of(submission: int) -> QuerySet[Submission]:
    one = Submission.objects.filter(pk=submission)
    return Submission.objects.filter(
        digest__in=one.values("digest"),
        bot__owner__in=one.values("bot__owner"),
        bot__ladder__in=one.values("bot__ladder"),
    ).exclude(~Q(pk=submission), digest="")


@dataclass(frozen=True)
class Slice(Generic[Row]):
    rows: list[Row]
    next_before: int | None


def newest(rows: QuerySet[Row], before: int | None, size: int) -> Slice[Row]:
    """The newest rows before an id. Unlike an offset, that stays quick and skips no row."""
    older = rows if before is None else rows.filter(pk__lt=before)
    found = list(older.order_by("-pk")[: size + 1])
    return Slice(found[:size], found[size - 1].pk if len(found) > size else None)


class Browsing(forms.Form):
    """What a page's address may say about its list of matches. Nonsense is left out."""

    before = IdField(required=False)
    opponent = IdField(required=False)
    outcome = forms.ChoiceField(choices=[(name, name) for name in OUTCOMES], required=False)

    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return self.cleaned_data


def played_matches(
    reader: Reader, size: int, before: int | None = None, **filters: Any
) -> Slice[Match]:
    played = listed_matches(reader).exclude(finished_at=None)
    return newest(with_seats(MatchFilter(filters, played).qs), before, size)


def featured_match(reader: Reader) -> Match | None:
    """A recent match to show a visitor, with an uploaded bot in it if there is one."""
    watchable = visible_matches(reader).filter(counted=True, stored_bytes__gt=0)
    recent = list(watchable.defer("results").order_by("-pk")[:20])
    return max(recent, key=_has_an_upload, default=None)


def _has_an_upload(match: Match) -> bool:
    return any(map(is_language, match.languages))


def trial_of(reader: Reader, submission: Submission) -> Match | None:
    """The submission's trial, which is its first match."""
    first = submission.seats.order_by("match_id").values("match")[:1]
    trials = visible_matches(reader).filter(pk__in=first, purpose=Match.Purpose.TRIAL)
    return trials.defer("results").first()
