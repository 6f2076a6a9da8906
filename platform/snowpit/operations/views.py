from django.db import Error
from django.http import HttpRequest, HttpResponse

from snowpit.ladders.models import Ladder


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Ladder.objects.exists()
    except Error:
        return HttpResponse("The database is not answering.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
