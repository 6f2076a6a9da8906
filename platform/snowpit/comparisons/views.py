from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.bots.forms import SubmissionField
from snowpit.bots.models import Bot
from snowpit.bots.selectors import own_bots, playable_versions
from snowpit.comparisons import selectors, services
from snowpit.operations.selectors import live_workers
from snowpit.pages.answers import posted, refusals_on, render_live


class ComparisonForm(forms.Form):
    def __init__(self, bot: Bot, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        versions = playable_versions(bot).order_by("-version")
        self.initial = dict(zip(("new", "old"), versions[:2], strict=False))
        for name in ("new", "old"):
            label = f"{name.capitalize()} version"
            self.fields[name] = SubmissionField(versions, label=label, empty_label=None)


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
        "most_games": settings.COMPARISON_GAMES,
        "earlier": earlier.order_by("-pk")[:10],
    }
    return render(request, "comparisons/compare.html", context)


@login_required
def comparison(request: SignedInRequest, pk: int) -> HttpResponse:
    comparison = get_object_or_404(selectors.visible_comparisons(request.user), pk=pk)
    context = {
        "comparison": comparison,
        "reading": comparison.reading,
        "live": comparison.is_running,
        "no_worker": not live_workers().exists(),
    }
    return render_live(request, "comparisons/comparison.html", "comparisons/result.html", context)


@login_required
@require_POST
def stop(request: SignedInRequest, pk: int) -> HttpResponse:
    services.stop(get_object_or_404(selectors.visible_comparisons(request.user), pk=pk))
    return redirect("comparison", pk)
