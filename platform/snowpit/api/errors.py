"""One shape for every error: {"error": {"code": ..., "message": ..., "fields": {...}}}."""

from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from snowpit.errors import Refused, TooOften
from snowpit.pages.errors import NOT_FOUND, error_body


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        headers = {"Retry-After": str(error.wait)} if isinstance(error, TooOften) else None
        return Response(error_body(error.code, str(error)), error.status, headers=headers)
    response = exception_handler(
        NotFound(NOT_FOUND) if isinstance(error, Http404) else error, context
    )
    if response is None:
        return None
    if isinstance(error, ValidationError):
        detail = error.detail if isinstance(error.detail, dict) else {"request": error.detail}
        fields = {name: _sentences(said) for name, said in detail.items()}
        message = " ".join(f"{name}: {' '.join(said)}" for name, said in fields.items())
        response.data = error_body("invalid", message, fields)
    else:
        response.data = error_body(response.data["detail"].code, response.data["detail"])
    return response


def _sentences(said: Any) -> list[str]:
    """A list's errors come keyed by item, and the one shape has no room for that."""
    if isinstance(said, dict):
        return [f"Item {key}: {each}" for key, part in said.items() for each in _sentences(part)]
    return [str(each) for each in said] if isinstance(said, list) else [str(said)]
