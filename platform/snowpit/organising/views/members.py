from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.competitions import selectors, services
from snowpit.competitions.access import organised_competition
from snowpit.competitions.models import Membership
from snowpit.organising.removal import remove_member
from snowpit.pages.shortcuts import page_of, refusals_told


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
    if request.method != "POST":
        context = {"competition": competition, "member": member}
        return render(request, "organising/member.html", context)
    with refusals_told(request):
        if "remove" in request.POST:
            remove_member(member)
            messages.success(request, f"{member} is no longer a member.")
        elif (role := request.POST.get("role", "")) in Membership.Role.values:
            services.set_role(member, role)
            messages.success(request, f"The role of {member} is now {role}.")
    return redirect("competitions") if member.user == request.user else redirect("members", slug)
