from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.bots.selectors import own_bots
from snowpit.comparisons import selectors, services
from snowpit.comparisons.forms import ComparisonForm
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.stamps import comparison_basis
from snowpit.matches.models import Match
from snowpit.matches.quotas import minutes_left
from snowpit.matches.waits import wait_for_any
from snowpit.pages.live import live, render_live
from snowpit.pages.shortcuts import posted, refusals_on


@login_required
def compare(request: SignedInRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(own_bots(request.user), pk=pk)
    form = ComparisonForm(bot, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("comparison", services.compare(request.user, **form.cleaned_data).pk)
    earlier = selectors.visible_comparisons(request.user).filter(new__bot=bot)
    context = {
        "bot": bot,
        "form": form,
        "left": selectors.comparisons_left(request.user),
        "minutes_left": minutes_left(request.user, Match.Purpose.COMPARISON),
        "most_games": settings.COMPARISON_GAMES,
        "earlier": earlier.order_by("-pk")[:10],
    }
    return render(request, "comparisons/compare.html", context)


@live(comparison_basis)
@login_required
def comparison(request: SignedInRequest, pk: int) -> HttpResponse:
    comparison = get_object_or_404(selectors.visible_comparisons(request.user), pk=pk)
    context = {
        "comparison": comparison,
        "reading": comparison.reading,
        "live": comparison.is_running,
        "wait": wait_for_any(ComparisonRunner(comparison).matches()),
    }
    return render_live(request, "comparisons/comparison.html", "comparisons/result.html", context)


@login_required
@require_POST
def stop(request: SignedInRequest, pk: int) -> HttpResponse:
    services.stop(get_object_or_404(selectors.visible_comparisons(request.user), pk=pk))
    return redirect("comparison", pk)
