from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import IdField, ViewSet, read
from snowpit.api.matches import MatchSerializer
from snowpit.bots.selectors import own_bots, visible_bots
from snowpit.challenges import services
from snowpit.challenges.selectors import own_challenges
from snowpit.matches.models import Match
from snowpit.matches.selectors import with_seats


class ChallengeSerializer(serializers.Serializer[Any]):
    bot = IdField(help_text="Yours. Its active version plays.")
    opponents = serializers.ListField(
        child=IdField(), default=list, max_length=16, help_text="The ids of bots on its ladder."
    )
    versions = serializers.ListField(
        child=IdField(), default=list, max_length=16, help_text="Its own, by version number."
    )
    deals = serializers.IntegerField(
        min_value=1, max_value=services.MOST_DEALS, default=services.USUAL_DEALS
    )


class ChallengeViewSet(mixins.ListModelMixin, ViewSet[Match]):
    """The challenges that you have made. Each is a match."""

    permission_classes = [IsAuthenticated]
    serializer_class = MatchSerializer

    def get_queryset(self) -> QuerySet[Match]:
        return with_seats(own_challenges(self.reader))

    @extend_schema(request=ChallengeSerializer, responses={201: MatchSerializer})
    def create(self, request: Request) -> Response:
        """Queue one unrated match. A house bot takes any seats that are left."""
        given = read(ChallengeSerializer, request.data)
        bot = get_object_or_404(own_bots(self.reader), pk=given["bot"])
        others = [get_object_or_404(visible_bots(self.reader), pk=pk) for pk in given["opponents"]]
        versions = [get_object_or_404(bot.submissions, version=n) for n in given["versions"]]
        match = services.challenge(self.user, bot, others, versions, given["deals"])
        return Response(self.get_serializer(self.get_queryset().get(pk=match.pk)).data, 201)
