"""The OpenAPI document. It needs to be told that any route may answer with the one error."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from snowpit.api.summaries import SUMMARIES


class ProblemSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs, such as `not_found` or `too_many`.")
    message = serializers.CharField(help_text="For people: what happened, and what to do.")

    def get_fields(self) -> dict[str, Any]:
        # Declared here, since a serializer has an attribute of that name.
        by_field = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
        return super().get_fields() | {"fields": by_field}


class ErrorSerializer(serializers.Serializer[Any]):
    error = ProblemSerializer()


class Schema(AutoSchema):
    def get_summary(self) -> str | None:
        return SUMMARIES.get(self.get_operation_id())

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            operation["responses"]["4XX"] = {
                "description": "The request was refused, and changed nothing.",
                "content": {"application/json": {"schema": error}},
            }
        return operation


class KeptGenerator(SchemaGenerator):
    """The document is the same for everyone, and takes longer to make than any page."""

    def get_schema(self, request: object = None, public: bool = False) -> Any:
        return _document()


@cache
def _document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
