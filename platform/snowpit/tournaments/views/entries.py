from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from snowpit.accounts.access import SignedInRequest
from snowpit.accounts.selectors import own_owners
from snowpit.ladders.selectors import organises
from snowpit.pages.settings_forms import locked_to_save
from snowpit.pages.shortcuts import posted, refusals_on, refusals_told
from snowpit.tournaments import entering, selectors
from snowpit.tournaments.forms import EntryForm
from snowpit.tournaments.versions import receipt_for


@login_required
def enter(request: SignedInRequest, pk: int, owner_pk: int) -> HttpResponse:
    tournament = get_object_or_404(selectors.visible_tournaments(request.user), pk=pk)
    owner = get_object_or_404(own_owners(request.user), pk=owner_pk)
    with locked_to_save(request, tournament.lock):
        entrant = tournament.entrants.filter(owner=owner).first()
        initial = {"pinned": entrant and entrant.pinned_id}
        form = EntryForm(tournament, owner, posted(request), initial=initial)
        if form.is_valid():
            with refusals_on(form):
                entrant = entering.enter(tournament, owner, form.cleaned_data["pinned"])
                messages.success(request, "Your entry is in. This is its receipt.")
                return redirect("receipt", entrant.pk)
    context = {"form": form, "tournament": tournament, "owner": owner}
    context["deadline"] = selectors.deadline_for(tournament, owner)
    return render(request, "tournaments/enter.html", context)


@login_required
def receipt(request: SignedInRequest, pk: int) -> HttpResponse:
    entrant = get_object_or_404(selectors.inspectable_entrants(request.user), pk=pk)
    tournament = entrant.tournament
    own = own_owners(request.user).filter(pk=entrant.owner_id).exists()
    context = {
        "tournament": tournament,
        "entrant": entrant,
        "receipt": receipt_for(entrant),
        "may_change": own and not entering.why_closed(tournament, entrant.owner),
        "organiser": organises(request.user, tournament.ladder),
    }
    return render(request, "tournaments/receipt.html", context)


@login_required
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    entrant = get_object_or_404(selectors.inspectable_entrants(request.user), pk=pk)
    if request.method != "POST":
        context = {"entrant": entrant, "tournament": entrant.tournament}
        return render(request, "tournaments/withdraw.html", context)
    with refusals_told(request):
        entering.withdraw(entrant, request.user)
        messages.success(request, f"{entrant} has withdrawn.")
    return redirect("tournament", entrant.tournament_id)
