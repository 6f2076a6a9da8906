"""What a bot's page shows of one version: its rating, its opponents and its worst deals."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet
from snowpit.api.leagues import LeagueField, NextBossSerializer
from snowpit.api.pagination import Numbered
from snowpit.bots.models import Submission
from snowpit.bots.selectors import visible_submissions
from snowpit.matches.performance import performance
from snowpit.ratings.bosses import next_boss
from snowpit.ratings.models import Rating, RatingPoint
from snowpit.ratings.selectors import head_to_head, opponents
from snowpit.ratings.tables import latest_entry, place_of


class RatingSerializer(serializers.Serializer[Rating]):
    season = serializers.IntegerField(source="season.number")
    rating = serializers.FloatField(source="value")
    interval = serializers.ListField(child=serializers.FloatField(), allow_null=True)
    games = serializers.IntegerField()
    repeats = serializers.IntegerField(help_text="Among its games.")
    faults = serializers.IntegerField()
    provisional = serializers.BooleanField()
    league = LeagueField()


class PlaySerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField()
    index = serializers.IntegerField(help_text="Of the game, among its match's replays.")
    rank = serializers.IntegerField()
    score = serializers.IntegerField()


class BadDealSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField()
    deal = serializers.IntegerField()
    places_lost = serializers.FloatField()
    own = PlaySerializer()
    others = PlaySerializer(many=True, help_text="With the same cards, the best first.")


class PerformanceSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="How many of its latest games these figures cover.")
    cpu_ms = serializers.FloatField(help_text="In the mean game.")
    peak_memory = serializers.IntegerField(help_text="In bytes.")
    worst_deals = BadDealSerializer(many=True)


class StatisticsSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(source="place.rank", allow_null=True)
    rating = RatingSerializer(allow_null=True)
    next_boss = NextBossSerializer(allow_null=True)
    recent = PerformanceSerializer(allow_null=True)


class PointSerializer(serializers.ModelSerializer[RatingPoint]):
    rating = serializers.FloatField(source="value")

    class Meta:
        model = RatingPoint
        fields = ["at", "games", "rating", "margin"]


class RecordSerializer(serializers.Serializer[Any]):
    bot = serializers.CharField(source="opponent.submission.bot.name")
    bot_id = serializers.IntegerField(source="opponent.submission.bot_id")
    owner = serializers.CharField(source="opponent.submission.bot.owner.name")
    wins = serializers.IntegerField()
    ties = serializers.IntegerField()
    losses = serializers.IntegerField()


class StatisticsViewSet(ViewSet[Submission]):
    pagination_class = Numbered

    def get_queryset(self) -> QuerySet[Submission]:
        return visible_submissions(self.reader)

    @extend_schema(responses=StatisticsSerializer)
    @action(detail=True)
    def statistics(self, request: Request, pk: str) -> Response:
        """Its rank, rating, next boss and faults, the time that it uses, and its worst deals."""
        submission = self.get_object()
        entry, recent = latest_entry(submission), performance(self.reader, submission)
        found = {"place": place_of(entry), "rating": entry and entry.rating, "recent": recent}
        boss = entry and next_boss(entry)
        return Response(StatisticsSerializer({**found, "next_boss": boss}).data)

    @extend_schema(responses=PointSerializer(many=True))
    @action(detail=True)
    def history(self, request: Request, pk: str) -> Response:
        """How its rating has moved, oldest first."""
        entry = latest_entry(self.get_object())
        return self.page_of(entry.rating.points.order_by("pk") if entry else [], PointSerializer)

    @extend_schema(responses=RecordSerializer(many=True))
    @action(detail=True, url_path="head-to-head")
    def head_to_head(self, request: Request, pk: str) -> Response:
        """Against each bot in the standings that it has met, the strongest first."""
        if (entry := latest_entry(self.get_object())) is None:
            return self.page_of([], RecordSerializer)
        met: Any = opponents(entry.rating)
        records = head_to_head(entry.rating, self.paginate_queryset(met))
        return self.get_paginated_response(RecordSerializer(records, many=True).data)
