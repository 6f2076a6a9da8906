from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from snowpit.ladders.selectors import season_of, visible_ladders
from snowpit.matches.browsing import Browsing, played_matches
from snowpit.matches.selectors import unfinished_matches
from snowpit.pages.live import is_poll, live, render_live
from snowpit.pages.shortcuts import page_of
from snowpit.standings.forms import SearchForm
from snowpit.standings.rows import draw_table, shared_table
from snowpit.standings.stamps import listing, own_among, standings_basis


@live(standings_basis)
def standings(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    if (season := season_of(ladder, number)) is None:
        raise Http404
    words = SearchForm(request.GET).words()
    listed, page = listing(season.pk), request.GET.get("page")
    if is_poll(request):
        table = shared_table(season, words, page, listed)
    else:
        table = draw_table(season, words, page)
    own, shown = own_among(listed, request.user), {row.entry.pk for row in table.rows}
    elsewhere = [] if words else [each for each in own if each.entry not in shown]
    context = {
        "ladder": ladder,
        "season": season,
        "live": ladder.is_open and not season.closed_at,
        "words": words,
        "page": table.page,
        "table": table.marking({each.entry for each in own}),
        "yours_elsewhere": [(each, each.rank_among(listed)) for each in elsewhere],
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
