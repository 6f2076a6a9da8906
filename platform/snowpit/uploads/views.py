from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.bots import selectors, versions
from snowpit.bots.languages import language_guides
from snowpit.bots.models import Bot, Submission
from snowpit.bots.uploads import intake_limits, submit
from snowpit.matches.browsing import trial_of
from snowpit.operations.selectors import why_no_uploads
from snowpit.pages.live import live, render_live
from snowpit.pages.shortcuts import posted, posted_number, refusals_on, refusals_told
from snowpit.ratings.tables import latest_entry, place_of
from snowpit.uploads.forms import UploadForm
from snowpit.uploads.stamps import progress_basis
from snowpit.uploads.steps import steps_of
from snowpit.uploads.waits import wait_for_first_games


@login_required
def upload(request: SignedInRequest) -> HttpResponse:
    form = UploadForm(request.user, request.GET, posted(request), request.FILES or None)
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            submission = submit(form.chosen_owner(), given["ladder"], given["name"], given["file"])
            return redirect("submission", submission.pk)
    names = selectors.own_bots(request.user).order_by("-pk").values_list("name", flat=True)
    context = {
        "form": form,
        "names": dict.fromkeys(names[:50]),
        "limits": intake_limits(),
        "languages": language_guides(),
        "problem": why_no_uploads(),
    }
    return render(request, "uploads/upload.html", context)


@live(progress_basis)
@login_required
def progress(request: SignedInRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(selectors.inspectable_submissions(request.user), pk=pk)
    entry, trial = latest_entry(submission), trial_of(request.user, submission)
    rating = entry.rating if entry else None
    steps = steps_of(submission, rating, trial.games if trial else 0)
    settling = (
        submission.status == "active" and rating and rating.provisional and not rating.is_spent
    )
    context = {
        "submission": submission,
        "bot": submission.bot,
        "steps": steps,
        "trial": trial,
        "rating": rating,
        "place": place_of(entry),
        "live": settling or any(step.state == "under way" for step in steps),
        "wait": None if rating and rating.games else wait_for_first_games(submission),
    }
    return render_live(request, "uploads/submission.html", "uploads/progress.html", context)


@login_required
@require_POST
def activate(request: SignedInRequest, pk: int) -> HttpResponse:
    submission = get_object_or_404(selectors.own_submissions(request.user), pk=pk)
    with refusals_told(request):
        versions.bring_back(submission)
        messages.success(request, _how_it_came_back(submission))
    return redirect("bot", submission.bot_id)


@login_required
@require_POST
def retire(request: SignedInRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(selectors.own_bots(request.user), pk=pk)
    shown = posted_number(request, "version")
    with refusals_told(request):
        versions.retire(bot, shown)
        messages.success(request, f"{_how_it_left(bot)} You can bring a version back below.")
    return redirect("bot", pk)


def _how_it_left(bot: Bot) -> str:
    if bot.ladder.season.closed_at:
        return f"{bot} will not play next season. The final table of the last one stands."
    return f"{bot} has left the ladder."


def _how_it_came_back(submission: Submission) -> str:
    ladder, entry = submission.bot.ladder, latest_entry(submission)
    if not ladder.is_open:
        return f"{ladder} is closed, so {submission} will play only once it opens again."
    if entry and entry.rating.games:
        return f"{submission} is playing, with the rating that it had."
    return f"{submission} is playing. It has had no games this season, so it is rated afresh."
