from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from snowpit.accounts.access import SignedInRequest
from snowpit.ladders.selectors import organised_ladders
from snowpit.matches.forms import RulingForm
from snowpit.pages.settings_forms import locked_to_save
from snowpit.pages.shortcuts import posted, refusals_on, refusals_told
from snowpit.tournaments import entering, organising
from snowpit.tournaments.forms import ExtensionForm, TournamentForm
from snowpit.tournaments.models import Entrant
from snowpit.tournaments.selectors import organised_tournaments


@login_required
def announce(request: SignedInRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(organised_ladders(request.user), slug=slug)
    form = TournamentForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("tournament", organising.announce(ladder, form.cleaned_data).pk)
    return render(request, "tournaments/settings.html", {"form": form, "ladder": ladder})


@login_required
def change(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(organised_tournaments(request.user), pk=pk)
    with locked_to_save(request, tournament.lock):
        form = TournamentForm(posted(request), instance=tournament)
        if form.is_valid():
            with refusals_on(form):
                organising.change(tournament, form.cleaned_data)
                messages.success(request, "Saved.")
                return redirect("tournament", pk)
    context = {"form": form, "ladder": tournament.ladder, "tournament": tournament}
    return render(request, "tournaments/settings.html", context)


@login_required
def act(request: SignedInRequest, pk: int, action: str) -> HttpResponse:
    """A GET asks first, for what cannot be undone."""
    tournament = get_object_or_404(organised_tournaments(request.user), pk=pk)
    if request.method != "POST":
        context = {"tournament": tournament, "action": action}
        return render(request, "tournaments/confirm.html", context)
    with refusals_told(request):
        organising.ACTIONS[action](tournament)
    return redirect("tournament", pk)


@login_required
def extensions(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(organised_tournaments(request.user), pk=pk)
    form = ExtensionForm(tournament, posted(request))
    if form.is_valid():
        with refusals_on(form):
            organising.extend(tournament, **form.cleaned_data)
            return redirect("tournament-extensions", pk)
    granted = tournament.extensions.select_related("owner").order_by("deadline")
    context = {"form": form, "tournament": tournament, "extensions": granted}
    return render(request, "tournaments/extensions.html", context)


@login_required
def disqualify(request: SignedInRequest, pk: int) -> HttpResponse:
    entrants = Entrant.objects.filter(tournament__in=organised_tournaments(request.user))
    entrant, form = get_object_or_404(entrants, pk=pk), RulingForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            entering.disqualify(entrant, request.user, form.cleaned_data["reason"])
            messages.success(request, f"{entrant} is disqualified.")
            return redirect("tournament-entrants", entrant.tournament_id)
    context = {"form": form, "entrant": entrant, "tournament": entrant.tournament}
    return render(request, "tournaments/disqualify.html", context)
