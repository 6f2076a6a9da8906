from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from snowpit.accounts.access import SignedInRequest, require_organiser, staff_required
from snowpit.ladders.forms import LadderForm, NewLadderForm, SearchForm
from snowpit.ladders.selectors import season_of, visible_ladders
from snowpit.ladders.services import close_ladder, reopen_ladder
from snowpit.ladders.table import draw_table
from snowpit.matches.browsing import Browsing, played_matches
from snowpit.pages.answers import page_of, posted, refusals_told, render_live
from snowpit.ratings import selectors as ratings
from snowpit.ratings.tables import own_standings, ranked


def standings(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    if (season := season_of(ladder, number)) is None:
        raise Http404
    words = SearchForm(request.GET).words()
    page = page_of(request, ratings.standings(season, words))
    entries, own = list(page), own_standings(season, request.user)
    ranked(season, entries + own)
    context = {
        "ladder": ladder,
        "season": season,
        "live": ladder.is_open and not season.closed_at,
        "words": words,
        "page": page,
        "table": draw_table(entries, own),
        "yours_elsewhere": [] if words else [entry for entry in own if entry not in entries],
    }
    return render_live(request, "ladders/standings.html", "ladders/table.html", context)


def matches(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    before = Browsing(request.GET).chosen().get("before")
    found = played_matches(request.user, 25, before, ladder=slug, purpose="ladder")
    return render(request, "ladders/matches.html", {"ladder": ladder, "matches": found})


def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    page = page_of(request, ladder.seasons.order_by("-number"))
    return render(request, "ladders/seasons.html", {"ladder": ladder, "page": page})


@staff_required
def manage(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, visible_ladders(request.user))
    return render(request, "ladders/manage.html", {"page": page})


@staff_required
def create(request: SignedInRequest) -> HttpResponse:
    form = NewLadderForm(posted(request))
    if form.is_valid():
        ladder = form.save()
        messages.success(request, f"{ladder} is open, and its house bots are taking their seats.")
        return redirect("ladder", ladder.slug)
    return render(request, "ladders/create.html", {"form": form})


@login_required
def turn_season(request: SignedInRequest, slug: str) -> HttpResponse:
    """Close the season in play, or with none in play open the next."""
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    require_organiser(request.user, ladder)
    season = ladder.season
    if request.method != "POST":
        return render(request, "ladders/turn_season.html", {"ladder": ladder, "season": season})
    with refusals_told(request):
        # The form says which, so that sending it twice cannot do both.
        if "close" in request.POST:
            messages.success(request, f"{close_ladder(ladder)}, has its final table.")
        else:
            messages.success(request, f"{reopen_ladder(ladder)}, has begun.")
    return redirect("ladder", slug)


@login_required
def configure(request: SignedInRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    require_organiser(request.user, ladder)
    form = LadderForm(posted(request), instance=ladder)
    if form.is_valid():
        form.save()
        messages.success(request, "Saved. Matches queued from now on use these settings.")
        return redirect("ladder", slug)
    return render(request, "ladders/configure.html", {"form": form, "ladder": ladder})
