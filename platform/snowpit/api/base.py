from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Model
from django.forms import BaseForm
from django.forms.utils import from_current_timezone
from rest_framework import serializers, viewsets
from rest_framework.response import Response

from snowpit.accounts.models import Reader, User

Row = TypeVar("Row", bound=Model)


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**63 - 1, **options)


class MomentField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """A time that a change of the clocks skips or repeats is refused, as on the pages."""
        return super().enforce_timezone(from_current_timezone(value))


class ViewSet(viewsets.GenericViewSet[Row]):
    lookup_value_regex = r"[0-9]{1,18}"

    @property
    def reader(self) -> Reader:
        return self.request.user

    @property
    def user(self) -> User:
        """For actions that only someone signed in may take."""
        assert isinstance(self.request.user, User)
        return self.request.user

    def page_of(self, rows: Any, serializer: Any) -> Response:
        page = self.paginate_queryset(rows)
        data = serializer(page, many=True, context=self.get_serializer_context()).data
        return self.get_paginated_response(data)

    def filter_queryset(self, queryset: Any) -> Any:
        """Filters are for lists. One row is found by its address alone."""
        return queryset if self.detail else super().filter_queryset(queryset)


def read(shape: type[serializers.Serializer[Any]], data: Any, **context: Any) -> dict[str, Any]:
    """A query or a body, checked. What is wrong with it becomes a 400."""
    serializer = shape(data=data, context=context)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def check(form: BaseForm) -> None:
    """For a rule that a page's form already holds."""
    if not form.is_valid():
        errors: Any = form.errors
        raise serializers.ValidationError(errors)
