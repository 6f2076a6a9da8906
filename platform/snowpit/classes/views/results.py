from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from snowpit.accounts.access import SignedInRequest
from snowpit.classes.course_files import is_identified
from snowpit.classes.gradebook import gradebook as make_gradebook
from snowpit.classes.selectors import milestones_of
from snowpit.classes.sources import identical_uploads
from snowpit.competitions.access import organised_competition
from snowpit.pages.shortcuts import page_of


@login_required
def gradebook(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    book = make_gradebook(competition)
    unidentified = [line.member for line in book.lines if not is_identified(line.member)]
    context = {"competition": competition, "gradebook": book, "unidentified": unidentified}
    return render(request, "classes/gradebook.html", context)


@login_required
def sources(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    context = {
        "competition": competition,
        "ladders": competition.ladders.all(),
        "milestones": milestones_of(competition),
        "page": page_of(request, identical_uploads(competition)),
    }
    return render(request, "classes/sources.html", context)
