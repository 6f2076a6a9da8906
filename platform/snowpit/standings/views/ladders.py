from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from snowpit.ladders.selectors import season_of, visible_ladders
from snowpit.matches.browsing import Browsing, played_matches
from snowpit.matches.selectors import unfinished_matches
from snowpit.pages.shortcuts import page_of, render_live
from snowpit.ratings import selectors as ratings
from snowpit.ratings.tables import own_standings, ranked
from snowpit.standings.forms import SearchForm
from snowpit.standings.rows import draw_table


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
    return render_live(request, "standings/standings.html", "standings/table.html", context)


def matches(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    before = Browsing(request.GET).chosen().get("before")
    found = played_matches(request.user, 25, before, ladder=slug, purpose="ladder")
    unfinished = unfinished_matches(request.user).filter(ladder=ladder)[:10]
    context = {"ladder": ladder, "matches": found, "unfinished": unfinished}
    return render(request, "standings/matches.html", context)


def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    page = page_of(request, ladder.seasons.order_by("-number"))
    return render(request, "standings/seasons.html", {"ladder": ladder, "page": page})
