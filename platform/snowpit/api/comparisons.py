from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import IdField, ViewSet, read
from snowpit.bots.selectors import own_submissions
from snowpit.comparisons import services
from snowpit.comparisons.models import Comparison, WideDeal
from snowpit.comparisons.selectors import visible_comparisons


class VersionsSerializer(serializers.Serializer[Any]):
    new = IdField(help_text="A submission of yours.")
    old = IdField(help_text="Another of the same bot.")


class ComparisonSerializer(serializers.ModelSerializer[Comparison]):
    verdict = serializers.CharField(
        source="reading.verdict", help_text="`stronger`, `weaker` or `undecided`."
    )
    elo = serializers.FloatField(source="reading.elo", help_text="The new one's, less the old's.")
    interval = serializers.SerializerMethodField(help_text="Null until there are games.")
    widest = serializers.SerializerMethodField(help_text="The deals where they differed most.")

    class Meta:
        model = Comparison
        fields = [
            *("id", "status", "new", "old", "verdict", "elo", "interval", "games", "most_games"),
            *("new_faults", "old_faults", "widest", "notice", "created_at", "repeats"),
        ]

    def get_interval(self, comparison: Comparison) -> list[float] | None:
        return list(comparison.reading.interval) if comparison.games else None

    def get_widest(self, comparison: Comparison) -> list[WideDeal]:
        return comparison.widest


class ComparisonViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Comparison]):
    permission_classes = [IsAuthenticated]
    serializer_class = ComparisonSerializer

    def get_queryset(self) -> QuerySet[Comparison]:
        return visible_comparisons(self.reader)

    @extend_schema(request=VersionsSerializer, responses={201: ComparisonSerializer})
    def create(self, request: Request) -> Response:
        """Is one version stronger than another? Follow it while its `status` is `running`."""
        given, own = read(VersionsSerializer, request.data), own_submissions(self.reader)
        versions = {name: get_object_or_404(own, pk=pk) for name, pk in given.items()}
        return Response(ComparisonSerializer(services.compare(self.user, **versions)).data, 201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """The result so far stands."""
        services.stop(comparison := self.get_object())
        return Response(ComparisonSerializer(comparison).data)
