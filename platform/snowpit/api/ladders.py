from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet
from snowpit.api.pagination import Numbered
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.ratings.models import Entry
from snowpit.ratings.selectors import exported_results, standings


class LadderSerializer(serializers.ModelSerializer[Ladder]):
    class Meta:
        model = Ladder
        fields = [
            *("slug", "title", "description", "game", "variant", "players", "is_open"),
            *("startup_ms", "game_ms", "increment_ms", "memory_mb"),
        ]


class StandingSerializer(serializers.Serializer[Entry]):
    rank = serializers.IntegerField()
    bot = serializers.CharField(source="submission.bot.name")
    bot_id = serializers.IntegerField(source="submission.bot_id")
    owner = serializers.CharField(source="submission.bot.owner.name")
    version = serializers.IntegerField(source="submission.version")
    submission = serializers.IntegerField(source="submission_id")
    language = serializers.CharField(source="submission.language")
    rating = serializers.FloatField(source="rating.value")
    interval = serializers.ListField(
        source="rating.interval", child=serializers.FloatField(), allow_null=True
    )
    games = serializers.IntegerField(source="rating.games")
    provisional = serializers.BooleanField(source="rating.provisional")


class LadderViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Ladder]):
    serializer_class = LadderSerializer
    pagination_class = Numbered
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    def get_queryset(self) -> QuerySet[Ladder]:
        return visible_ladders(self.reader)

    @extend_schema(responses=StandingSerializer(many=True))
    @action(detail=True)
    def standings(self, request: Request, slug: str) -> Response:
        """The bots in play, best first."""
        return self.page_of(standings(self.get_object().season), StandingSerializer)

    @extend_schema(responses={(200, "application/jsonl"): OpenApiTypes.BINARY})
    @action(detail=True)
    def results(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Every result that counts, from which `snowpit standings` recomputes the table."""
        return StreamingHttpResponse(
            exported_results(self.get_object().season),
            content_type="application/jsonl",
            headers={"Content-Disposition": f'attachment; filename="{slug}.jsonl"'},
        )
