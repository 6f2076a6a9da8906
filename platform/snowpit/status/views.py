from django.conf import settings
from django.contrib import messages
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from snowpit.accounts.services import user_with_token
from snowpit.matches.models import Match
from snowpit.matches.queue import retry
from snowpit.matches.selectors import unfinished_matches
from snowpit.operations.models import Flag
from snowpit.operations.selectors import live_workers, why_no_uploads
from snowpit.status.health import NO_WORKER, health, problems, troubled_matches
from snowpit.status.metrics import HealthCollector


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while pages can be read, or a load balancer would take away what still works."""
    try:
        found = problems()
    except Error:
        return HttpResponse("The database is not answering.\n", "text/plain", status=503)
    status = 503 if found and "strict" in request.GET else 200
    said = f"degraded: {' '.join(found)}" if found else "ok"
    return HttpResponse(f"{said}\n", "text/plain", status=status)


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "health": health(),
        "obstacles": [problem for problem in problems() if problem != NO_WORKER],
        "no_uploads": why_no_uploads(),
    }
    if request.user.is_staff:
        context |= {
            "workers": live_workers().order_by("name"),
            "unfinished": unfinished_matches(request.user)[:30],
            "troubled": troubled_matches(),
            "flags": Flag.objects.filter(reviewed=False).select_related("ladder")[:50],
            "replay_limit": settings.REPLAY_STORE_MB * 2**20,
        }
    return render(request, "status/status.html", context)


@require_POST
def retry_set_aside(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise Http404
    messages.success(request, f"Matches back in the queue: {retry(Match.objects.all())}.")
    return redirect("status")


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """For staff, whether signed in or by an API token, which Prometheus sends as a bearer's."""
    key = request.headers.get("Authorization", "").rpartition(" ")[2]
    reader = user_with_token(key) if key else request.user
    if not (reader and reader.is_staff):
        raise Http404
    return HttpResponse(generate_latest(HealthCollector()), CONTENT_TYPE_LATEST)
