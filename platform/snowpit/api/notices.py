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
from snowpit.api.competitions import CompetitionRoutes
from snowpit.notices import services
from snowpit.notices.models import Announcement, Notice


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["id", "text", "path", "created_at", "is_read"]


class ReadSerializer(serializers.Serializer[Any]):
    up_to = IdField(help_text="The newest that you have seen.")


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    class Meta:
        model = Announcement
        fields = ["id", "title", "text", "created_at"]


class NoticeViewSet(mixins.ListModelMixin, ViewSet[Notice]):
    permission_classes = [IsAuthenticated]
    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return Notice.objects.filter(user=self.reader.pk or 0)

    @extend_schema(request=ReadSerializer, responses={204: None})
    @action(detail=False, methods=["post"], url_path="read")
    def mark_read(self, request: Request) -> Response:
        services.mark_read(self.user, **read(ReadSerializer, request.data))
        return Response(status=204)


class AnnouncementViewSet(CompetitionRoutes):
    @extend_schema(responses=AnnouncementSerializer(many=True))
    @action(detail=True)
    def announcements(self, request: Request, slug: str) -> Response:
        return self.page_of(self.get_object().announcements.order_by("-pk"), AnnouncementSerializer)

    @extend_schema(request=AnnouncementSerializer, responses={201: AnnouncementSerializer})
    @announcements.mapping.post
    def announce(self, request: Request, slug: str) -> Response:
        """Tell the members."""
        new = Announcement(
            competition=self.organised(), **read(AnnouncementSerializer, request.data)
        )
        return Response(AnnouncementSerializer(services.announce(new, self.user)).data, 201)

    @extend_schema(responses={204: None})
    @action(detail=True, methods=["delete"], url_path=r"announcements/(?P<number>[0-9]{1,18})")
    def withdraw(self, request: Request, slug: str, number: str) -> Response:
        """With its notices, and any mail that has yet to go."""
        get_object_or_404(self.organised().announcements, pk=number).delete()
        return Response(status=204)
