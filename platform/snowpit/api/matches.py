from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.reverse import reverse

from arena.referee.player import SeatRecord
from snowpit.api.base import ViewSet
from snowpit.ladders.selectors import organises
from snowpit.matches.browsing import IdFilter, MatchFilter, RatingFilter
from snowpit.matches.files import read_records, read_replays
from snowpit.matches.models import GameResult, Match, Seat
from snowpit.matches.selectors import inspectable_seats, listed_matches, visible_matches, with_seats
from snowpit.matches.waits import Wait, wait_for
from snowpit.tournaments.models import Table

extend_schema_field(OpenApiTypes.INT)(IdFilter)
extend_schema_field(OpenApiTypes.NUMBER)(RatingFilter)

_OBJECTS = {"type": "array", "items": {"type": "object"}}


class SeatSerializer(serializers.ModelSerializer[Seat]):
    bot = serializers.CharField(source="submission.bot.name")
    bot_id = serializers.IntegerField(source="submission.bot_id")
    owner = serializers.CharField(source="submission.bot.owner.name")
    version = serializers.IntegerField(source="submission.version")
    records_pruned = serializers.BooleanField(help_text="Its logs and notes are gone.")

    class Meta:
        model = Seat
        fields = [
            *("entrant", "bot", "bot_id", "owner", "version", "submission", "score", "faults"),
            "records_pruned",
        ]


def _ruling(match: Match, status: Match.Status) -> str | None:
    return match.ruling.reason if match.status == status and hasattr(match, "ruling") else None


class WaitSerializer(serializers.Serializer[Wait]):
    reason = serializers.CharField(help_text="A sentence that says what it is waiting for.")
    seconds = serializers.FloatField(
        allow_null=True, help_text="Roughly, until it gets a worker or, if it has one, ends."
    )


class MatchSerializer(serializers.ModelSerializer[Match]):
    ladder = serializers.CharField(source="ladder.slug", allow_null=True)
    seats = SeatSerializer(many=True)
    seed = serializers.CharField(source="published_seed", allow_null=True)
    seed_hash = serializers.CharField()
    void_reason = serializers.SerializerMethodField()
    cancel_reason = serializers.SerializerMethodField(help_text="If a person cancelled it.")
    replays = serializers.SerializerMethodField()

    class Meta:
        model = Match
        fields = [
            *("id", "status", "purpose", "ladder", "game", "variant", "deals", "games"),
            *("created_at", "finished_at", "seed_hash", "seed", "void_reason", "seats", "replays"),
            *("startup_ms", "game_ms", "increment_ms", "memory_mb", "cancel_reason", "game_failed"),
        ]

    def get_void_reason(self, match: Match) -> str | None:
        return _ruling(match, Match.Status.VOID)

    def get_cancel_reason(self, match: Match) -> str | None:
        return _ruling(match, Match.Status.CANCELLED)

    def get_replays(self, match: Match) -> list[str]:
        address = reverse("api:match-detail", [match.pk], request=self.context["request"])
        return [f"{address}replays/{index}/" for index in range(match.games) if match.has_replays]


class MatchDetailSerializer(MatchSerializer):
    results = serializers.SerializerMethodField()
    wait = serializers.SerializerMethodField()
    discarded = serializers.SerializerMethodField(help_text="Its tournament's round was redrawn.")
    repeats = serializers.IntegerField(help_text="Its games that repeat an earlier one of its own.")
    game_error = serializers.SerializerMethodField(
        help_text="Where the game failed, to staff and the ladder's organisers."
    )

    class Meta(MatchSerializer.Meta):
        fields = [*MatchSerializer.Meta.fields, "results", "wait", "discarded"]
        fields += ["repeats", "game_error"]

    def get_game_error(self, match: Match) -> str | None:
        is_told = match.game_failed and organises(self.context["request"].user, match.ladder)
        return match.error if is_told else None

    def get_discarded(self, match: Match) -> bool:
        finished = match.status == Match.Status.FINISHED
        return finished and Table.objects.filter(match=match, struck=True).exists()

    @extend_schema_field(WaitSerializer(allow_null=True))
    def get_wait(self, match: Match) -> Any:
        return (wait := wait_for(match)) and WaitSerializer(wait).data

    def get_results(self, match: Match) -> list[GameResult]:
        return match.results


class MatchViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Match]):
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        select = listed_matches if self.action == "list" else visible_matches
        return with_seats(select(self.reader))

    def get_serializer_class(self) -> type[MatchSerializer]:
        return MatchSerializer if self.action == "list" else MatchDetailSerializer

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path=r"replays/(?P<index>[0-9]{1,4})")
    def replay(self, request: Request, pk: str, index: str) -> HttpResponse:
        """One game, in replay format 1."""
        replays = read_replays(self.get_object())
        if int(index) >= len(replays):
            raise NotFound("This match has no such replay, or it has been pruned to save space.")
        return HttpResponse(replays[int(index)], content_type="application/json")

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path=r"seats/(?P<entrant>[0-9]{1,2})/records/(?P<index>[0-9]{1,4})")
    def record(self, request: Request, pk: str, entrant: str, index: str) -> HttpResponse:
        """Your bot's side of one game: its log, its notes, its time for each move and any fault."""
        records = self._records(entrant)
        if int(index) >= len(records):
            raise NotFound("This seat has no such record, or it has been pruned to save space.")
        return HttpResponse(msgspec.json.encode(records[int(index)]), "application/json")

    @extend_schema(operation_id="matches_replays_list", responses={200: _OBJECTS})
    @action(detail=True, url_path="replays")
    def replays(self, request: Request, pk: str) -> HttpResponse:
        """All its games at once. There are none once they have been pruned to save space."""
        replays = b",".join(read_replays(self.get_object()))
        return HttpResponse(b"[%b]" % replays, content_type="application/json")

    @extend_schema(operation_id="matches_seats_records_list", responses={200: _OBJECTS})
    @action(detail=True, url_path=r"seats/(?P<entrant>[0-9]{1,2})/records")
    def records(self, request: Request, pk: str, entrant: str) -> HttpResponse:
        """Your bot's side of all its games at once. There are none if `records_pruned`."""
        return HttpResponse(msgspec.json.encode(self._records(entrant)), "application/json")

    def _records(self, entrant: str) -> list[SeatRecord]:
        seats = inspectable_seats(self.reader).filter(match=self.get_object())
        return read_records(get_object_or_404(seats, entrant=entrant))
