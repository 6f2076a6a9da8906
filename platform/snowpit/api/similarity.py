from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet, read
from snowpit.ladders.access import require_organiser
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.similarity.given import hand_out
from snowpit.similarity.models import Handout
from snowpit.similarity.reports import CAUTION, asked_for, pairs_of


class PassageSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.CharField())
    first_lines = serializers.ListField(child=serializers.IntegerField())
    last_lines = serializers.ListField(child=serializers.IntegerField())


class SimilarPairSerializer(serializers.Serializer[Any]):
    submissions = serializers.ListField(source="pair.ids", child=serializers.IntegerField())
    similarity = serializers.FloatField(source="pair.similarity", help_text="From 0 to 1.")
    passages = PassageSerializer(source="pair.passages", many=True)


class HandoutSerializer(serializers.ModelSerializer[Handout]):
    file = serializers.FileField(write_only=True, help_text="A source file, or an archive.")

    class Meta:
        model = Handout
        fields = ["id", "name", "file"]
        read_only_fields = ["name"]


class SimilaritySerializer(serializers.Serializer[Any]):
    results = SimilarPairSerializer(many=True, help_text="The closest first.")
    caution = serializers.CharField()
    made_at = serializers.DateTimeField(allow_null=True)
    read_in_part = serializers.ListField(child=serializers.IntegerField())
    handouts = HandoutSerializer(many=True)


class SimilarityViewSet(ViewSet[Ladder]):
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    def get_queryset(self) -> QuerySet[Ladder]:
        return visible_ladders(self.reader)

    def organised(self) -> Ladder:
        require_organiser(self.reader, ladder := self.get_object())
        return ladder

    @extend_schema(responses={200: SimilaritySerializer, 202: SimilaritySerializer})
    @action(detail=True)
    def similarity(self, request: Request, slug: str) -> Response:
        """The closest pairs of programs. While it is worked out: 202, with the last report."""
        report = asked_for(ladder := self.organised())
        found = {
            "results": pairs_of(report),
            "caution": CAUTION,
            "made_at": report.made_at,
            "read_in_part": report.ranking.read_in_part,
            "handouts": ladder.handouts.defer("files"),
        }
        return Response(SimilaritySerializer(found).data, 202 if report.is_wanted else 200)

    @extend_schema(request=HandoutSerializer, responses={201: HandoutSerializer})
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def handouts(self, request: Request, slug: str) -> Response:
        """Add code that everyone was given, for the report to ignore."""
        ladder, given = self.organised(), read(HandoutSerializer, request.data)
        return Response(HandoutSerializer(hand_out(ladder, given["file"])).data, 201)

    @extend_schema(responses={204: None})
    @action(detail=True, methods=["delete"], url_path=r"handouts/(?P<number>[0-9]{1,18})")
    def handout(self, request: Request, slug: str, number: str) -> Response:
        get_object_or_404(self.organised().handouts, pk=number).delete()
        return Response(status=204)
