"""A class's work, from the zip that its course site exports."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import IdField, read
from snowpit.api.competitions import CompetitionRoutes
from snowpit.classes.hand_ins import Step, planned, upload_all
from snowpit.classes.selectors import milestones_of


class HandInsSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="The zip, as the course site gives it.")
    ladder = serializers.SlugField(required=False, help_text="Give this, or else `milestone`.")
    milestone = IdField(required=False, help_text="For which the uploads count as on time.")
    accounts = serializers.JSONField(
        default=dict,
        help_text='Changes to the preview, by a hand-in\'s name, as in `{"anon_aB3xZ": "ada"}`. '
        "An empty text leaves one out.",
    )
    confirm = serializers.BooleanField(default=False, help_text="Without it, only a preview.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("ladder" in given) == ("milestone" in given):
            raise serializers.ValidationError("Give either `ladder` or `milestone`.")
        accounts = given["accounts"]
        if not isinstance(accounts, dict) or not all(isinstance(x, str) for x in accounts.values()):
            raise serializers.ValidationError({"accounts": "Give an object of texts."})
        return given


class HandInSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="hand_in.name")
    files = serializers.SerializerMethodField()
    remark = serializers.CharField(source="hand_in.remark")
    accounts = serializers.CharField(source="usernames", help_text="Empty if nobody fits.")
    matched_by = serializers.CharField()
    problem = serializers.CharField()
    outcome = serializers.CharField(help_text="`uploaded`, `there already`, or empty.")

    def get_files(self, step: Step) -> list[str]:
        return [file.name.encode(errors="replace").decode() for file in step.hand_in.files]


class HandInPlanSerializer(serializers.Serializer[Any]):
    site = serializers.CharField()
    hand_ins = HandInSerializer(many=True, source="steps")
    without = serializers.ListField(child=serializers.CharField(), help_text="Students with none.")
    waiting = serializers.IntegerField(help_text="Confirm again until this is 0.")


class HandInViewSet(CompetitionRoutes):
    @extend_schema(request=HandInsSerializer, responses=HandInPlanSerializer)
    @action(detail=True, methods=["post"], url_path="hand-ins", parser_classes=[MultiPartParser])
    def hand_ins(self, request: Request, slug: str) -> Response:
        """Match a class's work to its roster, and upload it for the students."""
        competition, given = self.organised(), read(HandInsSerializer, request.data)
        if "milestone" in given:
            milestone = get_object_or_404(milestones_of(competition), pk=given["milestone"])
            ladder = milestone.ladder
        else:
            milestone, ladder = None, get_object_or_404(competition.ladders, slug=given["ladder"])
        with planned(given["file"].read(), ladder, milestone, given["accounts"]) as plan:
            if given["confirm"]:
                upload_all(plan)
        return Response(HandInPlanSerializer(plan).data)
