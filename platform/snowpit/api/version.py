from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet
from snowpit.version import version


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(help_text="As `snowpit --version` gives it, such as `0.1.0`.")


class VersionViewSet(ViewSet[Any]):
    @extend_schema(responses=VersionSerializer)
    def retrieve(self, request: Request) -> Response:
        """The release of Snowpit that this site runs."""
        return Response({"version": version()})
