from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from snowpit.accounts.access import SignedInRequest, staff_required
from snowpit.competitions.access import organised_competition
from snowpit.ladders.access import require_organiser
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.ladders.services import close_ladder, reopen_ladder
from snowpit.organising.consequences import of_closing
from snowpit.organising.forms import LadderForm, NewLadderForm
from snowpit.pages.settings_forms import locked_to_save
from snowpit.pages.shortcuts import page_of, posted, posted_number, refusals_told


@staff_required
def manage(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, visible_ladders(request.user))
    return render(request, "organising/ladders.html", {"page": page})


@staff_required
def create(request: SignedInRequest) -> HttpResponse:
    form = NewLadderForm(posted(request))
    if form.is_valid():
        ladder = form.save()
        messages.success(request, f"{ladder} is open, and its house bots are taking their seats.")
        return redirect("ladder", ladder.slug)
    return render(request, "organising/create_ladder.html", {"form": form})


@login_required
def create_in_competition(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    form = NewLadderForm(posted(request), instance=Ladder(competition=competition))
    if form.is_valid():
        messages.success(request, f"{form.save()} is open to the members of {competition}.")
        return redirect("competition", slug)
    return render(request, "organising/create_ladder.html", {"form": form})


@login_required
def turn_season(request: SignedInRequest, slug: str) -> HttpResponse:
    """Close the season in play, or with none in play open the next."""
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    require_organiser(request.user, ladder)
    season = ladder.season
    if request.method != "POST":
        context = {"ladder": ladder, "season": season, "warnings": of_closing(ladder)}
        return render(request, "organising/turn_season.html", context)
    with refusals_told(request):
        # The form says which act and which season, so that an old one cannot turn another.
        number = posted_number(request, "season")
        if "close" in request.POST:
            done = (
                f"{close_ladder(ladder, number)}, has its final table, and takes no more uploads."
            )
            messages.success(request, done)
        else:
            messages.success(request, f"{reopen_ladder(ladder, number)}, has begun.")
    return redirect("ladder", slug)


@login_required
def configure(request: SignedInRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    require_organiser(request.user, ladder)
    with locked_to_save(request, ladder.lock):
        form, warnings = LadderForm(posted(request), instance=ladder), []
        if form.is_valid() and not (warnings := form.closing_warnings()):
            form.save()
            messages.success(request, "Saved. Matches queued from now on use these settings.")
            return redirect("ladder", slug)
    context = {"form": form, "ladder": ladder, "warnings": warnings}
    return render(request, "organising/configure_ladder.html", context)
