from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from snowpit.accounts.access import SignedInRequest
from snowpit.bots.selectors import own_bots
from snowpit.challenges import selectors, services
from snowpit.challenges.forms import ChallengeForm
from snowpit.matches.models import Match
from snowpit.matches.quotas import challenges_left, minutes_left
from snowpit.matches.selectors import with_seats
from snowpit.pages.shortcuts import posted, refusals_on


@login_required
def challenge(request: SignedInRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(own_bots(request.user), pk=pk)
    form = ChallengeForm(bot, posted(request))
    if form.is_valid():
        with refusals_on(form):
            match = services.challenge(request.user, bot, *form.sides(), form.cleaned_data["deals"])
            return redirect("match", match.pk)
    earlier = selectors.own_challenges(request.user).filter(ladder=bot.ladder)
    context = {
        "bot": bot,
        "form": form,
        "left": challenges_left(request.user),
        "minutes_left": minutes_left(request.user, Match.Purpose.CHALLENGE),
        "earlier": with_seats(earlier).order_by("-pk")[:10],
    }
    return render(request, "challenges/challenge.html", context)
