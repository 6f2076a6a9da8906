from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.classes import milestones, selectors
from snowpit.classes.forms import ExtensionForm, MilestoneForm
from snowpit.classes.house import has_lost_its_house_bot
from snowpit.classes.progress import Progress, State, class_progress, progress
from snowpit.classes.stamps import milestones_basis
from snowpit.classes.waits import wait_for_tests
from snowpit.competitions.access import organised_competition, visible_competition
from snowpit.competitions.selectors import students_of
from snowpit.matches.browsing import Browsing, newest
from snowpit.matches.selectors import visible_matches, with_seats
from snowpit.matches.waits import Wait
from snowpit.pages.live import live, render_live
from snowpit.pages.settings_forms import locked_to_save
from snowpit.pages.shortcuts import posted, refusals_on, refusals_told


@live(milestones_basis)
@login_required
def index(request: SignedInRequest, slug: str) -> HttpResponse:
    """With the reader's own progress, if they are a student."""
    competition = visible_competition(request.user, slug)
    listed = list(selectors.milestones_of(competition))
    rows = progress(listed, students_of(competition).filter(user=request.user))
    own = rows[0] if rows else []
    context = {
        "competition": competition,
        "milestones": listed,
        "own": [(each, _wait(each)) for each in own],
        "live": any(each.state in (State.OPEN, State.TESTING) for each in own),
    }
    return render_live(request, "classes/milestones.html", "classes/own_progress.html", context)


def _wait(own: Progress) -> Wait | None:
    testing = own.state == State.TESTING and own.mark
    return wait_for_tests(own.milestone, up_to=own.series) if testing else None


@login_required
def milestone(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    milestone = get_object_or_404(selectors.milestones_of(competition), pk=pk)
    form = ExtensionForm(competition, posted(request))
    if form.is_valid():
        with refusals_on(form):
            milestones.extend(milestone, **form.cleaned_data)
            messages.success(request, f"{form.cleaned_data['member']} has an extension.")
            return redirect("milestone", slug, pk)
    context = {
        "competition": competition,
        "milestone": milestone,
        "wait": wait_for_tests(milestone),
        "house_bot_gone": has_lost_its_house_bot(milestone),
        "students": class_progress(milestone),
        "form": form,
    }
    return render(request, "classes/milestone.html", context)


@login_required
def edit(request: SignedInRequest, slug: str, pk: int | None = None) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    stored = None if pk is None else get_object_or_404(selectors.milestones_of(competition), pk=pk)
    if stored and "delete" in request.POST:
        milestones.delete_milestone(stored)
        messages.success(request, f"{stored} is deleted.")
        return redirect("milestones", slug)
    locking: list[Callable[[], None]] = (
        [stored.ladder.lock, stored.refresh_from_db] if stored else []
    )
    with locked_to_save(request, *locking):
        form = MilestoneForm(competition, posted(request), instance=stored)
        if form.is_valid():
            with refusals_on(form):
                milestones.save_milestone(form.instance)
                return redirect("milestone", slug, form.instance.pk)
    context = {"form": form, "stored": stored, "competition": competition}
    return render(request, "classes/edit_milestone.html", context)


@login_required
@require_POST
def withdraw_extension(request: SignedInRequest, slug: str, pk: int, member: int) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    milestone = get_object_or_404(selectors.milestones_of(competition), pk=pk)
    student = get_object_or_404(competition.members, pk=member)
    with refusals_told(request):
        milestones.withdraw_extension(milestone, student)
        messages.success(request, f"{student} has the usual deadline, and is marked by that.")
    return redirect("milestone", slug, pk)


@login_required
def series(request: SignedInRequest, pk: int) -> HttpResponse:
    """The matches behind a score."""
    series = get_object_or_404(selectors.visible_series(request.user), pk=pk)
    played = visible_matches(request.user).filter(pk__in=series.matches.exclude(finished_at=None))
    before = Browsing(request.GET).chosen().get("before")
    context = {
        "series": series,
        "competition": series.milestone.competition,
        "shown": series.submission,
        "matches": newest(with_seats(played), before, 50),
    }
    return render(request, "classes/series.html", context)
