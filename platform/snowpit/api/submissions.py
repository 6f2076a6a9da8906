from typing import Any

from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.text import slugify
from django_filters.filters import CharFilter
from django_filters.rest_framework.filterset import FilterSet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.accounts.models import Owner
from snowpit.accounts.selectors import own_teams
from snowpit.api.base import IdField, ViewSet, read
from snowpit.api.matches import WaitSerializer
from snowpit.bots import versions
from snowpit.bots.models import Submission
from snowpit.bots.ownership import owner_for
from snowpit.bots.selectors import (
    inspectable_submissions,
    own_submissions,
    visible_submissions,
    with_inspectable,
)
from snowpit.bots.uploads import submit
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.matches.browsing import IdFilter
from snowpit.matches.models import Match
from snowpit.matches.waits import wait_for_any, why_set_aside


class FileForLadderSerializer(serializers.Serializer[Any]):
    ladder = serializers.SlugField()
    file = serializers.FileField(allow_empty_file=True)

    def validate_ladder(self, slug: str) -> Ladder:
        ladders = visible_ladders(self.context["request"].user)
        if ladder := ladders.filter(slug=slug).first():
            return ladder
        known = ", ".join(ladders.filter(is_open=True).values_list("slug", flat=True)[:20])
        advice = f"The open ones: {known}." if known else "None is open to you just now."
        raise serializers.ValidationError(f"There is no ladder {slug!r}. {advice}")


class UploadSerializer(FileForLadderSerializer):
    name = serializers.CharField(help_text="A name you already use makes that bot's next version.")
    team = IdField(required=False, allow_null=True, help_text="To upload for a team of yours.")

    personal = serializers.BooleanField(
        required=False,
        help_text="To upload for yourself. With neither this nor `team`, it goes to a team of "
        "yours if that plays a bot of this name there.",
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if given.get("personal") and given.get("team"):
            raise serializers.ValidationError({"personal": "Give this or `team`, not both."})
        return given

    def validate_team(self, pk: int | None) -> Owner | None:
        team = own_teams(self.context["request"].user).filter(pk=pk or 0).first()
        if pk is not None and team is None:
            raise serializers.ValidationError(f"You are in no team with the id {pk}.")
        return team


class SubmissionSerializer(serializers.ModelSerializer[Submission]):
    ladder = serializers.CharField(source="bot.ladder.slug")
    name = serializers.CharField(source="bot.name")
    bot_id = serializers.IntegerField()
    owner = serializers.CharField(source="bot.owner.name")
    reason = serializers.SerializerMethodField()
    entry = serializers.SerializerMethodField(
        help_text="The file that was chosen to run, to those who may see its source."
    )
    page = serializers.SerializerMethodField(help_text="The path at which its owner can follow it.")

    class Meta:
        model = Submission
        fields = [
            *("id", "status", "stage", "reason", "ladder", "name", "bot_id", "owner", "version"),
            *("language", "entry", "created_at", "page"),
        ]

    def get_reason(self, submission: Any) -> str | None:
        public = submission.status == Submission.Status.SUSPENDED
        return (submission.reason or None) if public or submission.inspectable else None

    def get_entry(self, submission: Any) -> str | None:
        return (submission.entry or None) if submission.inspectable else None

    def get_page(self, submission: Submission) -> str:
        return reverse("submission", args=[submission.pk])


class SubmissionDetailSerializer(SubmissionSerializer):
    wait = serializers.SerializerMethodField(help_text="For its trial, to those who may see that.")
    set_aside = serializers.SerializerMethodField(help_text="Why its trial cannot be played now.")

    class Meta(SubmissionSerializer.Meta):
        fields = [*SubmissionSerializer.Meta.fields, "wait", "set_aside"]

    def get_set_aside(self, submission: Any) -> str | None:
        if submission.status != Submission.Status.PENDING or not submission.inspectable:
            return None
        return why_set_aside(Match.objects.filter(seats__submission=submission))

    @extend_schema_field(WaitSerializer(allow_null=True))
    def get_wait(self, submission: Any) -> Any:
        if submission.status != Submission.Status.PENDING or not submission.inspectable:
            return None
        wait = wait_for_any(Match.objects.filter(seats__submission=submission))
        return wait and WaitSerializer(wait).data


class SubmissionFilter(FilterSet):
    ladder = CharFilter("bot__ladder__slug", help_text="A ladder's slug.")
    owner = CharFilter("bot__owner__name", help_text="An owner's name.")
    bot = IdFilter("bot_id", help_text="A bot's id.")

    class Meta:
        model = Submission
        fields = ["status"]


class SubmissionViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Submission]):
    filterset_class = SubmissionFilter
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet[Submission]:
        return with_inspectable(visible_submissions(self.reader), self.reader)

    def get_serializer_class(self) -> type[SubmissionSerializer]:
        return SubmissionSerializer if self.action == "list" else SubmissionDetailSerializer

    def describe(self, submission: Submission, status: int = 200) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=submission.pk)).data, status)

    @extend_schema(request=UploadSerializer, responses={201: SubmissionDetailSerializer})
    def create(self, request: Request) -> Response:
        """Upload a bot. Follow its `status` until that is no longer `pending`."""
        given = read(UploadSerializer, request.data, request=request)
        named = self.user.owner if given.get("personal") else given.get("team")
        owner = named or owner_for(self.user, given["ladder"], given["name"])
        return self.describe(submit(owner, given["ladder"], given["name"], given["file"]), 201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def activate(self, request: Request, pk: str) -> Response:
        """Go back to this version of your bot. It resumes the rating that it had."""
        submission = get_object_or_404(own_submissions(self.reader), pk=pk)
        versions.bring_back(submission)
        return self.describe(submission)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True)
    def source(self, request: Request, pk: str) -> FileResponse:
        """The files of your bot, as intake stored them."""
        submission = get_object_or_404(inspectable_submissions(self.reader), pk=pk)
        try:
            content = default_storage.open(submission.source_file)
        except FileNotFoundError:
            raise NotFound("No source is kept for this version.") from None
        name = f"{slugify(submission.bot.name) or 'bot'}-v{submission.version}.zip"
        return FileResponse(
            content, as_attachment=True, filename=name, content_type="application/zip"
        )
