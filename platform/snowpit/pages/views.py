from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def frame(request: HttpRequest, **address: object) -> HttpResponse:
    return render(request, "pages/base.html")
