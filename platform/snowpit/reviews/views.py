from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from snowpit.accounts.access import SignedInRequest
from snowpit.bots.models import Submission
from snowpit.bots.selectors import visible_submissions
from snowpit.matches.selectors import visible_matches
from snowpit.pages.live import is_poll, live, render_part
from snowpit.pages.shortcuts import refusals_told
from snowpit.reviews import services
from snowpit.reviews.parts import game_part, version_part
from snowpit.reviews.stamps import game_basis, version_basis


@live(game_basis)
@require_safe
def game_review(request: HttpRequest, pk: int, index: int) -> HttpResponse:
    match = get_object_or_404(visible_matches(request.user), pk=pk, games__gt=index)
    if not is_poll(request):
        return redirect("replay", pk, index)
    return render_part(request, "reviews/game_part.html", game_part(request.user, match, index))


@login_required
@require_POST
def ask_for_review(request: SignedInRequest, pk: int, index: int) -> HttpResponse:
    match = get_object_or_404(visible_matches(request.user), pk=pk, games__gt=index)
    with refusals_told(request):
        services.ask_for_review(request.user, match, index)
    return redirect("replay", pk, index)


@live(version_basis)
@require_safe
def costliest_moves(request: HttpRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(visible_submissions(request.user), pk=pk)
    if not is_poll(request):
        return redirect(f"{_page_of(submission)}#costliest")
    return render_part(request, "reviews/version_part.html", version_part(request.user, submission))


@login_required
@require_POST
def ask_for_recent(request: SignedInRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(visible_submissions(request.user), pk=pk)
    with refusals_told(request):
        if services.ask_for_recent(request.user, submission):
            return redirect(f"{_page_of(submission)}#costliest")
        messages.info(request, "Its latest games have been asked for already.")
    return redirect(_page_of(submission))


def _page_of(submission: Submission) -> str:
    return f"{reverse('bot', args=[submission.bot_id])}?version={submission.version}"
