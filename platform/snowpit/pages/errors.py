"""Errors that arise outside a view: a page for people, and the API's JSON under /api/."""

import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from snowpit import disk
from snowpit.errors import Refused, TooLarge, TooOften, Unavailable

NOT_FOUND = "There is nothing at this address, or it is not yours to see."

_HEADINGS = {
    403: "Not allowed",
    404: "Nothing here but snow",
    409: "Sent already",
    413: "Too large",
    429: "Too many, too fast",
    500: "Our error",
    503: "Not just now",
}


def error_body(code: str, message: str, fields: dict[str, Any] | None = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "fields": fields or {}}}


def error_response(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/v1/") or request.headers.get("Accept") == "application/json":
        return JsonResponse(error_body(code, message), status=status)
    heading = _HEADINGS.get(status, "That did not work")
    context = {"status": status, "heading": heading, "message": message}
    # Knowing the reader takes the database, which may be the very thing that failed.
    page = render_to_string("pages/error.html", context, None if status == 500 else request)
    return HttpResponse(page, status=status)


def refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    response = error_response(request, refusal.status, refusal.code, str(refusal))
    if isinstance(refusal, TooOften):
        response["Retry-After"] = refusal.wait
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return refused(request, TooLarge("The request holds more text than any form here takes."))
    if disk.is_for_lack_of_room(exception):  # Django blames the request for an unsaved session
        return refused(request, Unavailable(disk.REFUSAL))
    message = "The request could not be read."
    if isinstance(exception, DisallowedHost):
        message = "The site does not go by this name. Its operator can add it to SNOWPIT_HOSTS."
    return error_response(request, 400, "bad_request", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "That is for the site's staff, or for a competition's own organisers."
    return error_response(request, 403, "permission_denied", message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "That form was out of date, or did not come from this site, so nothing was changed. "
        "Go back, reload the page and send it again. The site needs cookies."
    )
    return error_response(request, 403, "permission_denied", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "not_found", NOT_FOUND)


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.is_for_lack_of_room(sys.exception()):
        return refused(request, Unavailable(disk.REFUSAL))
    message = "Something failed on our side, and it is in the site's log. Try again shortly."
    return error_response(request, 500, "server_error", message)


def locked_out(request: HttpRequest, *attempt: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    message = (
        "Too many wrong passwords for this account came from your address. "
        f"Try again in {seconds // 60} minutes, or reset the password."
    )
    return refused(request, TooOften(message, seconds))
