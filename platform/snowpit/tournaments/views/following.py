from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from arena import tournaments
from arena.tournaments.knockout import tables_by_round
from snowpit.accounts.selectors import own_owners
from snowpit.ladders.selectors import organises, visible_ladders
from snowpit.pages.live import live, render_live
from snowpit.pages.shortcuts import page_of
from snowpit.tournaments import selectors
from snowpit.tournaments.entering import why_closed
from snowpit.tournaments.forms import MatchesForm
from snowpit.tournaments.models import Entrant, Table, Tournament
from snowpit.tournaments.sizing import forecast, minutes_for
from snowpit.tournaments.stamps import overview_basis
from snowpit.tournaments.standings import Name, Standings

PLACES_A_PAGE = 100
TALLEST_BRACKET = 32
"""In tables. Larger rounds are left to the page of matches."""


def listing(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    found = selectors.visible_tournaments(request.user).filter(ladder=ladder)
    context = {
        "ladder": ladder,
        "page": page_of(request, found.defer("stored_places").order_by("-pk")),
        "organiser": organises(request.user, ladder),
    }
    return render(request, "tournaments/list.html", context)


@live(overview_basis, shared=True)
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(selectors.visible_tournaments(request.user), pk=pk)
    context = frame(request, tournament)
    entrants = list(selectors.entrants_of(tournament))
    progress = selectors.progress_of(tournament)
    own = {owner.pk: owner for owner in own_owners(request.user)}
    context |= {
        "live": _has_more_to_show(tournament),
        "rules": tournament.format_rules,
        "progress": progress,
        "entered": sum(entrant.status == Entrant.Status.ENTERED for entrant in entrants),
        "gone": [e for e in entrants if e.number is not None and e.status != e.Status.ENTERED],
        "own_entries": [entrant for entrant in entrants if entrant.owner_id in own],
    }
    if tournament.status == Tournament.Status.OPEN:
        context["may_enter"] = [o for o in own.values() if not why_closed(tournament, o)]
        context["own_extensions"] = tournament.extensions.filter(owner__in=own)
        if context["organiser"]:
            context["forecast"] = forecast(tournament)
    elif tournament.is_under_way:
        left = 1 - progress.played / progress.total
        context["minutes_left"] = minutes_for(left * tournament.planned_seconds)
    if context["revealed"]:
        context |= _results(request, tournament)
    return render_live(request, "tournaments/overview.html", "tournaments/state.html", context)


def _results(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    first_round, drawn = 0, []
    if tournament.format == "knockout":
        counts = tables_by_round(tournament.plan.entrants, tournament.players)
        first_round = sum(count > TALLEST_BRACKET for count in counts)
        drawn = list(selectors.standing_tables(tournament))
    whole = standings_of(request, tournament, drawn)
    page = page_of(request, whole.places, PLACES_A_PAGE, "places")
    own = [
        {"place": place, "name": name, "page": index // PLACES_A_PAGE + 1}
        for index, place in enumerate(whole.places)
        if (name := whole.names[place.entrant]).yours
    ]
    return {
        "standings": replace(whole, shown=span(page), first_round=first_round),
        "places": page,
        "own_places": own,
        "early_rounds": range(1, first_round + 1),
    }


def span(page: Page[Any]) -> slice:
    return slice(max(0, page.start_index() - 1), page.end_index())


def matches(request: HttpRequest, pk: int) -> HttpResponse:
    """Round by round: all of them, one entrant's, or those at which two met."""
    tournament = revealed_tournament(request, pk)
    form = MatchesForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {}
    wanted = [asked[name] for name in ("entrant", "opponent") if asked.get(name) is not None]
    tables = selectors.tables_seating(tournament, wanted)
    if round := asked.get("round"):
        tables = tables.filter(round=round - 1)
    page = page_of(request, tables, size=60)
    # Who went through is read from the next round, which may be on another page.
    known = selectors.standing_tables(tournament) if tournament.format == "knockout" else page
    standings = standings_of(request, tournament, list({*known, *page}))
    rounds = standings.rounds([table.drawn for table in page])
    whose = [standings.names[number].text for number in wanted if number in standings.names]
    context = frame(request, tournament) | {"rounds": rounds, "page": page, "whose": whose}
    return render(request, "tournaments/matches.html", context | {"only_round": round})


def entrants(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(selectors.visible_tournaments(request.user), pk=pk)
    context = frame(request, tournament) | {
        "page": page_of(request, selectors.entrants_of(tournament), size=200),
        "own": set(own_owners(request.user)),
    }
    return render(request, "tournaments/entrants.html", context)


def frame(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """What the heading and tabs of each of its pages need."""
    organiser = organises(request.user, tournament.ladder)
    revealed = bool(tournament.started_at) and (organiser or not tournament.held_back)
    return {"tournament": tournament, "organiser": organiser, "revealed": revealed}


def revealed_tournament(request: HttpRequest, pk: int) -> Tournament:
    started = selectors.revealed_tournaments(request.user).exclude(started_at=None)
    return get_object_or_404(started, pk=pk)


def standings_of(
    request: HttpRequest, tournament: Tournament, tables: Sequence[Table]
) -> Standings:
    own = set(own_owners(request.user).values_list("pk", flat=True))
    listed = reverse("tournament-matches", args=[tournament.pk])
    names = {
        entrant.number: Name(
            entrant.owner.name,
            str(entrant.submission),
            f"{listed}?entrant={entrant.number}",
            entrant.owner_id in own,
        )
        for entrant in selectors.entrants_of(tournament)
        if entrant.number is not None
    }
    names[tournaments.HOUSE] = Name(tournament.filler.bot.name if tournament.filler else "")
    match_ids = {(table.round, table.number): table.match_id for table in tables}

    def link_to_table(table: tournaments.Seating) -> str:
        match_id = match_ids[table.round, table.number]
        return reverse("match", args=[match_id]) if match_id else ""

    return Standings(
        tournament.plan,
        tournament.places,
        names,
        selectors.record_of(tournament, [table.drawn for table in tables]),
        link_to_table,
        lambda entrant, opponent: f"{listed}?entrant={entrant}&opponent={opponent}",
    )


def _has_more_to_show(tournament: Tournament) -> bool:
    unreleased = tournament.held_back and bool(tournament.started_at)
    return tournament.status == Tournament.Status.OPEN or tournament.is_under_way or unreleased
