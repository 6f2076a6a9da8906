from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from snowpit.accounts.access import SignedInRequest
from snowpit.competitions import selectors, services
from snowpit.competitions.access import organised_competition, visible_competition
from snowpit.competitions.forms import CompetitionForm, JoinForm, NewCompetitionForm
from snowpit.pages.settings_forms import locked_to_save
from snowpit.pages.shortcuts import page_of, posted, refusals_on


@login_required
def index(request: SignedInRequest) -> HttpResponse:
    form = JoinForm(posted(request), initial={"code": request.GET.get("code")})
    if form.is_valid():
        with refusals_on(form):
            competition = services.join(request.user, form.cleaned_data["code"])
            messages.success(request, f"You are a member of {competition}.")
            return redirect("competition", competition.slug)
    context = {
        "form": form,
        "page": page_of(request, selectors.with_organising(request.user).order_by("-pk")),
        "may_found": selectors.may_found(request.user),
    }
    return render(request, "competitions/index.html", context)


@login_required
def create(request: SignedInRequest) -> HttpResponse:
    if not selectors.may_found(request.user):
        raise PermissionDenied
    form = NewCompetitionForm(request.user, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("competition", form.save().slug)
    return render(request, "competitions/create.html", {"form": form})


@login_required
def overview(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = visible_competition(request.user, slug)
    context = {"competition": competition, "ladders": competition.ladders.all()}
    return render(request, "competitions/overview.html", context)


@login_required
def configure(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    with locked_to_save(request, competition.lock):
        form = CompetitionForm(posted(request), instance=competition)
        if form.is_valid():
            form.save()
            return redirect("competition", slug)
    return render(request, "competitions/configure.html", {"form": form})
