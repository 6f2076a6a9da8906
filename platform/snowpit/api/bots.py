from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters.filters import BooleanFilter, CharFilter
from django_filters.rest_framework.filterset import FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet
from snowpit.bots import versions
from snowpit.bots.models import Bot, Submission
from snowpit.bots.selectors import own_bots, visible_bots, with_current_versions


class BotSerializer(serializers.ModelSerializer[Bot]):
    ladder = serializers.CharField(source="ladder.slug")
    owner = serializers.CharField(source="owner.name")
    version = serializers.IntegerField(help_text="The one that plays, or else the last that did.")
    status = serializers.ChoiceField(Submission.Status.choices, help_text="Of that version.")
    rating = serializers.FloatField(allow_null=True, help_text="Null unless it is in play.")
    disqualified_for = serializers.CharField(source="ruling.reason", allow_null=True)

    class Meta:
        model = Bot
        fields = [
            *("id", "name", "ladder", "owner", "version", "status", "rating"),
            *("disqualified_for", "created_at"),
        ]


class BotFilter(FilterSet):
    ladder = CharFilter("ladder__slug", help_text="A ladder's slug.")
    owner = CharFilter("owner__name", help_text="An owner's name.")
    search = CharFilter("name", "icontains", help_text="Part of the bot's name.")
    mine = BooleanFilter(method="own", help_text="If true, only yours and your teams'.")

    def own(self, bots: QuerySet[Bot], name: str, wanted: bool) -> QuerySet[Bot]:
        return bots.filter(pk__in=own_bots(self.request.user)) if wanted else bots


class BotViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Bot]):
    serializer_class = BotSerializer
    filterset_class = BotFilter

    def get_queryset(self) -> QuerySet[Bot]:
        return with_current_versions(visible_bots(self.reader).select_related("ruling"))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retire(self, request: Request, pk: str) -> Response:
        """Take your bot off its ladder. Its results stay, and any version can come back."""
        versions.retire(get_object_or_404(own_bots(self.reader), pk=pk))
        return self.retrieve(request)
