from django.db.models import QuerySet
from django.http import HttpResponse
from django_filters.filters import CharFilter
from django_filters.rest_framework.filterset import FilterSet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.reverse import reverse

from snowpit.api.base import ViewSet
from snowpit.matches.files import read_replays
from snowpit.matches.models import GameResult, Match, Seat
from snowpit.matches.selectors import visible_matches, with_seats


class SeatSerializer(serializers.ModelSerializer[Seat]):
    bot = serializers.CharField(source="submission.bot.name")
    owner = serializers.CharField(source="submission.bot.owner.name")
    version = serializers.IntegerField(source="submission.version")

    class Meta:
        model = Seat
        fields = ["entrant", "bot", "owner", "version", "submission", "score", "faults"]


class MatchSerializer(serializers.ModelSerializer[Match]):
    ladder = serializers.CharField(source="ladder.slug", allow_null=True)
    seats = SeatSerializer(many=True)
    seed = serializers.CharField(source="published_seed", allow_null=True)
    seed_hash = serializers.CharField()
    replays = serializers.SerializerMethodField()

    class Meta:
        model = Match
        fields = [
            *("id", "status", "purpose", "ladder", "game", "variant", "deals", "games"),
            *("created_at", "finished_at", "seed_hash", "seed", "seats", "replays"),
        ]

    def get_replays(self, match: Match) -> list[str]:
        address = reverse("api:match-detail", [match.pk], request=self.context["request"])
        return [f"{address}replays/{index}/" for index in range(match.games) if match.has_replays]


class MatchDetailSerializer(MatchSerializer):
    results = serializers.SerializerMethodField()

    class Meta(MatchSerializer.Meta):
        fields = [*MatchSerializer.Meta.fields, "results"]

    def get_results(self, match: Match) -> list[GameResult]:
        return match.results


class MatchFilter(FilterSet):
    ladder = CharFilter("ladder__slug")

    class Meta:
        model = Match
        fields = ["status", "purpose"]


class MatchViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Match]):
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        return with_seats(visible_matches(self.reader))

    def get_serializer_class(self) -> type[MatchSerializer]:
        return MatchSerializer if self.action == "list" else MatchDetailSerializer

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path=r"replays/(?P<index>\d{1,4})")
    def replay(self, request: Request, pk: str, index: str) -> HttpResponse:
        """One game, in replay format 1."""
        replays = read_replays(self.get_object())
        if int(index) >= len(replays):
            raise NotFound("This match has no such replay, or it has been pruned to save space.")
        return HttpResponse(replays[int(index)], content_type="application/json")
