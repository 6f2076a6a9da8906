from typing import Any

from rest_framework import serializers
from rest_framework.pagination import BasePagination, PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from snowpit.matches.browsing import newest


class _Position(serializers.Serializer[Any]):
    before = serializers.IntegerField(min_value=0, max_value=2**63 - 1, default=None)
    page_size = serializers.IntegerField(min_value=1, default=50)


class NewestFirst(BasePagination):
    """For lists that are too long to count, and grow while they are being read."""

    max_page_size = 200

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        position = _Position(data=request.query_params)
        position.is_valid(raise_exception=True)
        given = position.validated_data
        found = newest(queryset, given["before"], min(given["page_size"], self.max_page_size))
        self.next = None
        if found.next_before:
            self.next = replace_query_param(
                request.build_absolute_uri(), "before", found.next_before
            )
        return found.rows

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.next, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"next": link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        described = {
            "before": "Only those with a lower id. `next` sets it for you.",
            "page_size": f"50 by default, and at most {self.max_page_size}.",
        }
        return [
            {"name": name, "in": "query", "description": words, "schema": {"type": "integer"}}
            for name, words in described.items()
        ]


class Numbered(PageNumberPagination):
    """For lists that keep an order of their own."""

    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500
