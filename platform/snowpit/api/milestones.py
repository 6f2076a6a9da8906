from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django_filters.filters import CharFilter
from django_filters.rest_framework.filterset import FilterSet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import IdField, MomentField, ViewSet, check, read
from snowpit.api.pagination import Numbered
from snowpit.classes import milestones, selectors
from snowpit.classes.downloads import sources_file
from snowpit.classes.forms import ExtensionForm, MilestoneForm
from snowpit.classes.models import Milestone, Series
from snowpit.classes.progress import State, progress
from snowpit.classes.sources import milestone_hand_ins
from snowpit.competitions.access import organised_competition
from snowpit.competitions.selectors import students_of
from snowpit.ladders.access import require_organiser
from snowpit.ladders.selectors import organises


class MilestoneSerializer(serializers.ModelSerializer[Milestone]):
    ladder = serializers.CharField(source="ladder.slug", read_only=True)
    reference = IdField(source="reference_id", help_text="A house bot's submission, or your own.")
    deadline = MomentField()

    class Meta:
        model = Milestone
        fields = [
            "id",
            "ladder",
            "title",
            "reference",
            "deadline",
            "target",
            "games",
            "notice",
            "points",
        ]
        read_only_fields = ["notice"]


class NewMilestoneSerializer(MilestoneSerializer):
    competition = serializers.SlugField(write_only=True)

    class Meta(MilestoneSerializer.Meta):
        fields = ["competition", *MilestoneSerializer.Meta.fields]


class SeriesSerializer(serializers.ModelSerializer[Series]):
    class Meta:
        model = Series
        fields = ["id", "final", "finished", "games", "repeats", "faults", "score", "margin"]


class ProgressSerializer(serializers.Serializer[Any]):
    milestone = serializers.IntegerField(source="milestone.pk")
    member = serializers.IntegerField(source="member.pk")
    username = serializers.CharField(source="member.username")
    deadline = serializers.DateTimeField(help_text="With any extension.")
    state = serializers.ChoiceField(State.choices)
    submission = serializers.IntegerField(source="submission.pk", allow_null=True)
    series = SeriesSerializer(allow_null=True, help_text="Its test, or until then its estimate.")


class DeadlineSerializer(serializers.Serializer[Any]):
    deadline = MomentField()


class MilestoneFilter(FilterSet):
    competition = CharFilter("ladder__competition__slug", help_text="A competition's slug.")


class MilestoneViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Milestone]):
    serializer_class = MilestoneSerializer
    filterset_class = MilestoneFilter
    pagination_class = Numbered

    def get_queryset(self) -> QuerySet[Milestone]:
        return selectors.visible_milestones(self.reader)

    def organised(self) -> Milestone:
        milestone = self.get_object()
        require_organiser(self.reader, milestone.ladder)
        return milestone

    def save(self, form: MilestoneForm, status: int) -> Response:
        check(form)
        milestones.save_milestone(form.instance)
        return Response(MilestoneSerializer(form.instance).data, status)

    @extend_schema(request=NewMilestoneSerializer, responses={201: MilestoneSerializer})
    def create(self, request: Request) -> Response:
        """Set a bot to beat by a date, on that bot's ladder."""
        given = read(NewMilestoneSerializer, request.data)
        competition = organised_competition(self.reader, given.pop("competition"))
        return self.save(MilestoneForm(competition, model_to_dict(Milestone(**given))), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Once its deadline has passed, only its title and points can change."""
        milestone = self.organised()
        changes = MilestoneSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        with transaction.atomic():
            milestone.ladder.lock()
            milestone = self.get_object()
            given = model_to_dict(milestone) | changes.validated_data
            given["reference"] = given.pop("reference_id", milestone.reference_id)
            return self.save(MilestoneForm(milestone.competition, given, instance=milestone), 200)

    def destroy(self, request: Request, pk: str) -> Response:
        """With its marks and extensions."""
        milestones.delete_milestone(self.organised())
        return Response(status=204)

    @extend_schema(responses=ProgressSerializer(many=True), filters=False)
    @action(detail=True)
    def progress(self, request: Request, pk: str) -> Response:
        """Your own estimate or mark, or for an organiser every student's."""
        milestone = self.get_object()
        students = students_of(milestone.competition)
        if not organises(self.reader, milestone.ladder):
            students = students.filter(user=self.user)
        rows = progress([milestone], students)
        return self.page_of([row[0] for row in rows], ProgressSerializer)

    @extend_schema(request=DeadlineSerializer, responses={204: None})
    @action(detail=True, methods=["put"], url_path=r"extensions/(?P<member>[0-9]{1,18})")
    def extension(self, request: Request, pk: str, member: str) -> Response:
        """Give one student a later deadline."""
        milestone = self.organised()
        given = read(DeadlineSerializer, request.data) | {"member": member}
        check(form := ExtensionForm(milestone.competition, given))
        milestones.extend(milestone, **form.cleaned_data)
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @extension.mapping.delete
    def withdraw_extension(self, request: Request, pk: str, member: str) -> Response:
        milestone = self.organised()
        student = get_object_or_404(milestone.competition.members, pk=member)
        milestones.withdraw_extension(milestone, student)
        return Response(status=204)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True)
    def sources(self, request: Request, pk: str) -> FileResponse:
        """The upload on which each student is marked, in a folder of its own."""
        return sources_file(milestone_hand_ins(self.organised()), f"milestone-{pk}-sources")
