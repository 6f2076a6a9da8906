from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.pages.shortcuts import posted, refusals_on, refusals_told
from snowpit.teams import selectors, services
from snowpit.teams.forms import InviteForm, TeamForm


@login_required
def index(request: SignedInRequest) -> HttpResponse:
    form = TeamForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                "team", services.create_team(request.user, form.cleaned_data["name"]).pk
            )
    context = {
        "form": form,
        "teams": selectors.own_teams_in_full(request.user),
        "invitations": selectors.received_invitations(request.user),
    }
    return render(request, "teams/index.html", context)


@login_required
def team(request: SignedInRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(selectors.own_teams_in_full(request.user), pk=pk)
    form = InviteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            invited = services.invite(team, form.cleaned_data["username"]).user
            messages.success(request, f"{invited} will find the invitation under My bots.")
            return redirect("team", pk)
    return render(request, "teams/team.html", {"team": team, "form": form})


@login_required
def leave(request: SignedInRequest, pk: int) -> HttpResponse:
    """A GET asks first. The last member must have been told that they are."""
    team = get_object_or_404(selectors.own_teams_in_full(request.user), pk=pk)
    if request.method != "POST":
        context = {"team": team, "is_last": team.members.count() == 1}
        return render(request, "teams/leave.html", context)
    with refusals_told(request):
        if services.leave(team, request.user, even_if_last="last" in request.POST):
            messages.success(request, f"{team} has ended, and its bots have retired.")
        else:
            messages.success(request, f"You have left {team}. Its bots stay with it.")
        return redirect("teams")
    return redirect("leave-team", pk)


@login_required
@require_POST
def accept(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(selectors.received_invitations(request.user), pk=pk)
    with refusals_told(request):
        services.accept(invitation)
        return redirect("team", invitation.team_id)
    return redirect("teams")


@login_required
@require_POST
def call_off(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(selectors.visible_invitations(request.user), pk=pk).delete()
    return redirect("teams")
