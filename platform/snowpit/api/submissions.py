from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.accounts.models import User
from snowpit.api.base import ViewSet
from snowpit.bots.models import Submission
from snowpit.bots.selectors import may_inspect, visible_submissions
from snowpit.bots.uploads import submit
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders


class UploadSerializer(serializers.Serializer[Any]):
    ladder = serializers.SlugField()
    name = serializers.CharField(help_text="A name you already use makes that bot's next version.")
    file = serializers.FileField(allow_empty_file=True)

    def validate_ladder(self, slug: str) -> Ladder:
        ladders = visible_ladders(self.context["request"].user)
        if ladder := ladders.filter(slug=slug).first():
            return ladder
        known = ", ".join(ladders.filter(is_open=True).values_list("slug", flat=True)[:20])
        raise serializers.ValidationError(f"There is no ladder {slug!r}. The open ones: {known}.")


class SubmissionSerializer(serializers.ModelSerializer[Submission]):
    ladder = serializers.CharField(source="bot.ladder.slug")
    name = serializers.CharField(source="bot.name")
    bot_id = serializers.IntegerField()
    owner = serializers.CharField(source="bot.owner.name")
    reason = serializers.SerializerMethodField()

    class Meta:
        model = Submission
        fields = [
            *("id", "status", "stage", "reason", "ladder", "name", "bot_id", "owner", "version"),
            *("language", "created_at"),
        ]

    def get_reason(self, submission: Submission) -> str | None:
        private = submission.status == Submission.Status.REJECTED
        if private and not may_inspect(self.context["request"].user, submission.bot):
            return None
        return submission.reason or None


class SubmissionViewSet(mixins.RetrieveModelMixin, ViewSet[Submission]):
    serializer_class = SubmissionSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet[Submission]:
        return visible_submissions(self.reader)

    @extend_schema(request=UploadSerializer, responses={201: SubmissionSerializer})
    def create(self, request: Request) -> Response:
        """Upload a bot. Follow its `status` until that is no longer `pending`."""
        assert isinstance(request.user, User)
        form = UploadSerializer(data=request.data, context={"request": request})
        form.is_valid(raise_exception=True)
        given = form.validated_data
        submission = submit(request.user.owner, given["ladder"], given["name"], given["file"])
        return Response(self.get_serializer(submission).data, 201)
