from typing import Any

from django.db.models import QuerySet
from django.http import Http404, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet, read
from snowpit.api.leagues import LeagueField
from snowpit.api.pagination import Numbered
from snowpit.ladders.models import Ladder, Season
from snowpit.ladders.selectors import season_of, visible_ladders
from snowpit.ratings.selectors import exported_results, standings
from snowpit.ratings.tables import ranked


class LadderSerializer(serializers.ModelSerializer[Ladder]):
    class Meta:
        model = Ladder
        fields = [
            *("slug", "title", "description", "game", "variant", "players", "is_open"),
            *("startup_ms", "game_ms", "increment_ms", "memory_mb", "reviews_off"),
        ]


class SeasonSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = ["number", "rules", "opened_at", "closed_at"]


class SeasonQuery(serializers.Serializer[Any]):
    season = serializers.IntegerField(
        required=False, help_text="Its number; the latest by default."
    )


class StandingsQuery(SeasonQuery):
    search = serializers.CharField(required=False, help_text="Part of a bot's or an owner's name.")


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(
        help_text="A version with no `games` has earned none, and has the number after the last."
    )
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
    repeats = serializers.IntegerField(source="rating.repeats", help_text="Among its games.")
    provisional = serializers.BooleanField(source="rating.provisional")
    league = LeagueField(source="rating.league")


class LadderViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Ladder]):
    serializer_class = LadderSerializer
    pagination_class = Numbered
    filterset_fields = ["game", "is_open"]
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    def get_queryset(self) -> QuerySet[Ladder]:
        return visible_ladders(self.reader)

    def get_season(self, number: int | None) -> Season:
        if (season := season_of(self.get_object(), number)) is None:
            raise Http404
        return season

    @extend_schema(responses=SeasonSerializer(many=True), filters=False)
    @action(detail=True)
    def seasons(self, request: Request, slug: str) -> Response:
        """Newest first. A closed season's standings are final."""
        return self.page_of(self.get_object().seasons.order_by("-number"), SeasonSerializer)

    @extend_schema(
        parameters=[StandingsQuery], responses=StandingSerializer(many=True), filters=False
    )
    @action(detail=True)
    def standings(self, request: Request, slug: str) -> Response:
        """The bots in play, best first."""
        query = read(StandingsQuery, request.query_params)
        season = self.get_season(query.get("season"))
        found: Any = standings(season, query.get("search", ""))
        entries = ranked(season, self.paginate_queryset(found) or [])
        return self.get_paginated_response(StandingSerializer(entries, many=True).data)

    @extend_schema(
        parameters=[SeasonQuery], responses={(200, "application/jsonl"): OpenApiTypes.BINARY}
    )
    @action(detail=True)
    def results(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Every result that counts, from which `snowpit standings` recomputes the table."""
        season = self.get_season(read(SeasonQuery, request.query_params).get("season"))
        return StreamingHttpResponse(
            exported_results(season),
            content_type="application/jsonl",
            headers={"Content-Disposition": f'attachment; filename="{slug}.jsonl"'},
        )
