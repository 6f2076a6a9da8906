from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from arena import tournaments
from snowpit.accounts.selectors import own_owners
from snowpit.ladders.selectors import organises, visible_ladders
from snowpit.pages.shortcuts import page_of, render_live
from snowpit.tournaments import selectors
from snowpit.tournaments.entering import why_closed
from snowpit.tournaments.forms import PairForm
from snowpit.tournaments.models import Entrant, Table, Tournament
from snowpit.tournaments.sizing import forecast, minutes_for
from snowpit.tournaments.standings import Name, Standings


def listing(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    found = selectors.visible_tournaments(request.user).filter(ladder=ladder)
    context = {
        "ladder": ladder,
        "page": page_of(request, found.defer("stored_places").order_by("-pk")),
        "organiser": organises(request.user, ladder),
    }
    return render(request, "tournaments/list.html", context)


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(selectors.visible_tournaments(request.user), pk=pk)
    context = _frame(request, tournament)
    entrants = list(selectors.entrants_of(tournament))
    progress = selectors.progress_of(tournament)
    own = {owner.pk: owner for owner in own_owners(request.user)}
    context |= {
        "live": tournament.is_under_way or bool(tournament.starts_at and not tournament.started_at),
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
        drawn = selectors.standing_tables(tournament) if tournament.format == "knockout" else []
        context["standings"] = _standings(request, tournament, list(drawn))
    return render_live(request, "tournaments/overview.html", "tournaments/state.html", context)


def cross_table(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _revealed(request, pk)
    standings = _standings(request, tournament, list(selectors.standing_tables(tournament)))
    context = _frame(request, tournament) | {"standings": standings}
    return render(request, "tournaments/cross_table.html", context)


def matches(request: HttpRequest, pk: int) -> HttpResponse:
    """Round by round: all of them, one entrant's, or those at which two met."""
    tournament = _revealed(request, pk)
    pair = PairForm(request.GET)
    wanted = [n for n in pair.cleaned_data.values() if n is not None] if pair.is_valid() else []
    page = page_of(request, selectors.tables_seating(tournament, wanted), size=60)
    # Who went through is read from the next round, which may be on another page.
    known = selectors.standing_tables(tournament) if tournament.format == "knockout" else page
    standings = _standings(request, tournament, list({*known, *page}))
    rounds = standings.rounds([table.drawn for table in page])
    whose = [standings.names[number].text for number in wanted if number in standings.names]
    context = _frame(request, tournament) | {"rounds": rounds, "page": page, "whose": whose}
    return render(request, "tournaments/matches.html", context)


def entrants(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(selectors.visible_tournaments(request.user), pk=pk)
    context = _frame(request, tournament) | {
        "page": page_of(request, selectors.entrants_of(tournament), size=200),
        "own": set(own_owners(request.user)),
    }
    return render(request, "tournaments/entrants.html", context)


def _frame(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """What the heading and tabs of each of its pages need."""
    organiser = organises(request.user, tournament.ladder)
    revealed = bool(tournament.started_at) and (organiser or not tournament.held_back)
    return {"tournament": tournament, "organiser": organiser, "revealed": revealed}


def _revealed(request: HttpRequest, pk: int) -> Tournament:
    started = selectors.revealed_tournaments(request.user).exclude(started_at=None)
    return get_object_or_404(started, pk=pk)


def _standings(request: HttpRequest, tournament: Tournament, tables: Sequence[Table]) -> Standings:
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
        selectors.record_of(tournament, list(tables)),
        link_to_table,
        lambda entrant, opponent: f"{listed}?entrant={entrant}&opponent={opponent}",
    )
