from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import IdField, ViewSet, read
from snowpit.api.matches import WaitSerializer
from snowpit.api.submissions import FileForLadderSerializer
from snowpit.matches.waits import wait_for
from snowpit.workbench.deals import new_deals, same_deals
from snowpit.workbench.models import Run
from snowpit.workbench.runs import start_run
from snowpit.workbench.selectors import own_runs, visible_runs


class NewRunSerializer(FileForLadderSerializer):
    games = serializers.IntegerField(
        min_value=1, required=False, help_text="1 unless given. At most 64 for each seat."
    )
    opponents = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        default=list,
        max_length=16,
        help_text="Each is a house bot's name, a bot's id, or `submission:` and the id of a "
        "version of yours. Repeat the field, or join them with commas.",
    )
    repeat = IdField(
        required=False, help_text="A match of yours whose deals to play, in place of `games`."
    )
    game = IdField(required=False, help_text="The index of one game of that match.")

    def validate_opponents(self, given: list[str]) -> list[str]:
        return [each.strip() for field in given for each in field.split(",") if each.strip()]

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if "repeat" in given and "games" in given:
            raise serializers.ValidationError({"games": "Give this or `repeat`, not both."})
        if "game" in given and "repeat" not in given:
            raise serializers.ValidationError(
                {"game": "Give `repeat` too, or did you mean `games`?"}
            )
        return given


class RunSerializer(serializers.ModelSerializer[Run]):
    status = serializers.ChoiceField(Run.Status.choices)
    reason = serializers.CharField(allow_null=True, help_text="Why it was rejected.")
    ladder = serializers.CharField(source="ladder.slug")
    match = serializers.IntegerField(source="match_id", allow_null=True)

    class Meta:
        model = Run
        fields = ["id", "status", "reason", "ladder", "match", "created_at"]


class RunDetailSerializer(RunSerializer):
    wait = serializers.SerializerMethodField()

    class Meta(RunSerializer.Meta):
        fields = [*RunSerializer.Meta.fields, "wait"]

    @extend_schema_field(WaitSerializer(allow_null=True))
    def get_wait(self, run: Run) -> Any:
        return run.match and (wait := wait_for(run.match)) and WaitSerializer(wait).data


class RunViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Run]):
    """Practice runs, which are private and unrated, make no version, and are kept for a day."""

    parser_classes = [MultiPartParser]

    def get_permissions(self) -> Any:
        return [IsAuthenticated()] if self.action == "list" else super().get_permissions()

    def get_queryset(self) -> QuerySet[Run]:
        return own_runs(self.reader) if self.action == "list" else visible_runs(self.reader)

    def get_serializer_class(self) -> type[RunSerializer]:
        return RunSerializer if self.action == "list" else RunDetailSerializer

    @extend_schema(request=NewRunSerializer, responses={201: RunDetailSerializer})
    def create(self, request: Request) -> Response:
        """Play a file as an upload would be played. Follow `status`, then read its `match`."""
        given = read(NewRunSerializer, request.data, request=request)
        ladder = given["ladder"]
        if "repeat" in given:
            deals = same_deals(self.user, ladder, given["repeat"], given.get("game"), None)
        else:
            deals = new_deals(ladder, given.get("games", 1))
        run = start_run(self.user, ladder, given["file"], given["opponents"], deals)
        return Response(self.get_serializer(run).data, 201)
