"""One shape for every error: {"error": {"code": ..., "message": ..., "fields": {...}}}."""

from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from snowpit.errors import Refused

NOT_FOUND = "There is nothing at this address, or it is not yours to see."


def error_body(code: str, message: str, fields: dict[str, Any] | None = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "fields": fields or {}}}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response(error_body(error.code, str(error)), error.status)
    response = exception_handler(
        NotFound(NOT_FOUND) if isinstance(error, Http404) else error, context
    )
    if response is None:
        return None
    if isinstance(error, ValidationError):
        fields = error.detail if isinstance(error.detail, dict) else {"request": error.detail}
        message = " ".join(f"{name}: {' '.join(map(str, said))}" for name, said in fields.items())
        response.data = error_body("invalid", message, fields)
    else:
        response.data = error_body(response.data["detail"].code, response.data["detail"])
    return response
