from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.competitions import selectors, services
from snowpit.competitions.access import organised_competition, visible_competition
from snowpit.competitions.forms import CompetitionForm, JoinForm, NewCompetitionForm
from snowpit.competitions.models import Membership
from snowpit.ladders.forms import NewLadderForm
from snowpit.ladders.models import Ladder
from snowpit.pages.answers import page_of, posted, refusals_on, refusals_told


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
    form = CompetitionForm(posted(request), instance=organised_competition(request.user, slug))
    if form.is_valid():
        form.save()
        return redirect("competition", slug)
    return render(request, "competitions/configure.html", {"form": form})


@login_required
def create_ladder(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    form = NewLadderForm(posted(request), instance=Ladder(competition=competition))
    if form.is_valid():
        messages.success(request, f"{form.save()} is open to the members of {competition}.")
        return redirect("competition", slug)
    return render(request, "ladders/create.html", {"form": form})


@login_required
@require_POST
def set_code(request: SignedInRequest, slug: str) -> HttpResponse:
    services.set_joining(organised_competition(request.user, slug), by_code="renew" in request.POST)
    return redirect("members", slug)


@login_required
def members(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    page = page_of(request, selectors.members_of(competition).select_related("link"), 200)
    return render(request, "competitions/members.html", {"competition": competition, "page": page})


@login_required
def member(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    member = get_object_or_404(competition.members, pk=pk)
    if request.method != "POST":
        context = {"competition": competition, "member": member}
        return render(request, "competitions/member.html", context)
    with refusals_told(request):
        if "remove" in request.POST:
            services.remove(member)
            messages.success(request, f"{member} is no longer a member.")
        elif (role := request.POST.get("role", "")) in Membership.Role.values:
            services.set_role(member, role)
            messages.success(request, f"The role of {member} is now {role}.")
    return redirect("competitions") if member.user == request.user else redirect("members", slug)
