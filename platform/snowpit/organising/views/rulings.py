"""Organisers' rulings. A match's own page belongs to the viewer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from snowpit.accounts.access import SignedInRequest
from snowpit.bots.selectors import visible_bots
from snowpit.ladders.access import require_organiser
from snowpit.matches import rulings
from snowpit.matches.access import match_to_cancel
from snowpit.matches.forms import RulingForm
from snowpit.matches.selectors import visible_matches, with_seats
from snowpit.organising import consequences, voiding
from snowpit.pages.shortcuts import posted, refusals_on


@login_required
def void(request: SignedInRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(with_seats(visible_matches(request.user)), pk=pk)
    require_organiser(request.user, match.ladder)
    if refusal := voiding.why_not_void(match):
        messages.error(request, refusal)
        return redirect("match", match.pk)
    form = RulingForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            done = voiding.void(match, request.user, form.cleaned_data["reason"])
            messages.success(request, " ".join([f"{match} is void.", *done]))
            return redirect("match", match.pk)
    context = {"form": form, "match": match, "consequences": consequences.of_voiding(match)}
    return render(request, "organising/void.html", context)


@login_required
def cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    match, form = match_to_cancel(request.user, pk), RulingForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            rulings.cancel_match(match, request.user, form.cleaned_data["reason"])
            messages.success(request, f"{match} is cancelled.")
            return redirect("status") if match.sealed else redirect("match", match.pk)
    return render(request, "organising/cancel.html", {"form": form, "match": match})


@login_required
def disqualify(request: SignedInRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(visible_bots(request.user), pk=pk)
    require_organiser(request.user, bot.ladder)
    form, effects = RulingForm(posted(request)), consequences.of_disqualifying(bot)
    if form.is_valid():
        with refusals_on(form):
            rulings.disqualify(bot, request.user, form.cleaned_data["reason"])
            messages.success(request, " ".join([f"{bot} is disqualified.", *effects]))
            return redirect("bot", bot.pk)
    context = {"form": form, "bot": bot, "consequences": effects}
    return render(request, "organising/disqualify.html", context)
