from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.competitions import selectors, services
from snowpit.competitions.access import organised_competition
from snowpit.competitions.forms import MemberForm
from snowpit.competitions.models import Membership
from snowpit.organising.removal import remove_member
from snowpit.pages.settings_forms import locked_to_save
from snowpit.pages.shortcuts import page_of, posted, refusals_on, refusals_told


@login_required
@require_POST
def set_code(request: SignedInRequest, slug: str) -> HttpResponse:
    services.set_joining(organised_competition(request.user, slug), by_code="renew" in request.POST)
    return redirect("members", slug)


@login_required
def members(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    page = page_of(request, selectors.members_of(competition).select_related("link"), 200)
    return render(request, "organising/members.html", {"competition": competition, "page": page})


@login_required
def member(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    member = get_object_or_404(competition.members, pk=pk)
    if {"remove", "role"} & request.POST.keys():
        _remove_or_promote(request, member)
        is_self = member.user == request.user
        return redirect("competitions") if is_self else redirect("members", slug)
    with locked_to_save(request, competition.lock, member.refresh_from_db):
        form = MemberForm(posted(request), initial=model_to_dict(member))
        if form.is_valid():
            with refusals_on(form):
                services.describe(member, **form.cleaned_data)
                messages.success(request, f"The details of {member} are saved.")
                return redirect("members", slug)
    context = {"competition": competition, "member": member, "form": form}
    return render(request, "organising/member.html", context)


def _remove_or_promote(request: SignedInRequest, member: Membership) -> None:
    with refusals_told(request):
        if "remove" in request.POST:
            messages.success(request, remove_member(member))
        elif (role := request.POST.get("role", "")) in Membership.Role.values:
            services.set_role(member, role)
            messages.success(request, f"The role of {member} is now {role}.")
