from typing import Any, TypeVar

from django.db.models import Model
from rest_framework import viewsets
from rest_framework.response import Response

from snowpit.accounts.models import Reader

Row = TypeVar("Row", bound=Model)


class ViewSet(viewsets.GenericViewSet[Row]):
    lookup_value_regex = r"\d{1,18}"

    @property
    def reader(self) -> Reader:
        return self.request.user

    def page_of(self, rows: Any, serializer: Any) -> Response:
        page = self.paginate_queryset(rows)
        data = serializer(page, many=True, context=self.get_serializer_context()).data
        return self.get_paginated_response(data)
