from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.accounts.models import Owner
from snowpit.api.base import ViewSet, read
from snowpit.teams import selectors, services
from snowpit.teams.models import TeamInvitation


class TeamSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    members = serializers.ListField(
        source="members.all", child=serializers.CharField(), read_only=True
    )


class TeamInvitationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    team = serializers.CharField(source="team.name", read_only=True)
    team_id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="user", max_length=150)


class TeamViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Owner]):
    """Your own teams. To upload for one, give its id as `team`."""

    permission_classes = [IsAuthenticated]
    serializer_class = TeamSerializer

    def get_queryset(self) -> QuerySet[Owner]:
        return selectors.own_teams_in_full(self.reader)

    def create(self, request: Request) -> Response:
        team = services.create_team(self.user, read(TeamSerializer, request.data)["name"])
        return Response(TeamSerializer(team).data, 201)

    @extend_schema(request=TeamInvitationSerializer, responses={201: TeamInvitationSerializer})
    @action(detail=True, methods=["post"])
    def invite(self, request: Request, pk: str) -> Response:
        """Ask someone to join."""
        team = self.get_object()
        invitation = services.invite(team, read(TeamInvitationSerializer, request.data)["user"])
        return Response(TeamInvitationSerializer(invitation).data, 201)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        """Leave the team.

        Its bots stay with it. If you are its last member they retire, and nobody can read their
        source, join the team or use its name again.
        """
        services.leave(self.get_object(), self.user)
        return Response(status=204)


class TeamInvitationViewSet(
    mixins.ListModelMixin, mixins.DestroyModelMixin, ViewSet[TeamInvitation]
):
    """Invitations to you, and from your teams. Deleting one declines or withdraws it."""

    permission_classes = [IsAuthenticated]
    serializer_class = TeamInvitationSerializer

    def get_queryset(self) -> QuerySet[TeamInvitation]:
        return selectors.visible_invitations(self.reader)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        """Join the team."""
        services.accept(get_object_or_404(selectors.received_invitations(self.reader), pk=pk))
        return Response(status=204)
