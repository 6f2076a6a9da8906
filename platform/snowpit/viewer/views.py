from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from arena.game_errors import GameError
from arena.games import NoSuchGame
from arena.replay import BadReplay, decode_replay
from arena.replay.guarding import guarding
from snowpit.errors import Unavailable
from snowpit.ladders.game_errors import tell_of_game_error
from snowpit.matches.files import read_replays
from snowpit.matches.models import Match
from snowpit.matches.repeating import may_try
from snowpit.matches.selectors import cancellable_matches, visible_matches, with_seats
from snowpit.matches.waits import wait_for
from snowpit.pages.live import live, render_live
from snowpit.pages.shortcuts import page_of
from snowpit.reviews.selectors import review_of_game
from snowpit.viewer import selectors
from snowpit.viewer.reel import reel_of
from snowpit.viewer.stamps import UNFINISHED, match_basis

DEALS_A_PAGE = 8


@live(match_basis)
@require_safe
def match_page(request: HttpRequest, pk: int) -> HttpResponse:
    match = _match_with_seats(request, pk)
    entrants = selectors.entrants_of(match)
    games = selectors.games_of(match, entrants)
    context = {
        "match": match,
        "title": _game_title(match),
        "entrants": sorted(entrants, key=lambda entrant: -(entrant.seat.score or 0)),
        "deals": page_of(request, selectors.by_deal(games), DEALS_A_PAGE, "games"),
        "faults": [(game, place) for game in games for place in game.places if place.fault],
        "wait": wait_for(match),
        "may_cancel": match.is_unplayed and cancellable_matches(request.user).contains(match),
        "live": match.status in UNFINISHED,
    }
    return render_live(request, "viewer/match.html", "viewer/match.html", context)


@require_safe
def replay_page(request: HttpRequest, pk: int, index: int) -> HttpResponse:
    match = _match_with_seats(request, pk)
    games = selectors.games_of(match, selectors.entrants_of(match))
    if index >= len(games):
        raise Http404(f"{match} has no such game.")
    game = games[index]
    records = selectors.private_records(request.user, match, game)
    deals = {each.deal: each for each in games if each.rotation == game.rotation}
    context = {
        "match": match,
        "title": _game_title(match),
        "game": game,
        "rotations": [each for each in games if each.deal == game.deal],
        "earlier": deals.get(game.deal - 1),
        "later": deals.get(game.deal + 1),
        "can_watch": match.has_replays or bool(review_of_game(request.user, match, index)),
        "records": records,
        "may_try": may_try(request.user, match),
        "pruned": selectors.pruned_records(request.user, match),
        "viewer_settings": _viewer_settings(match, game, records),
    }
    return render(request, "viewer/replay.html", context)


@require_safe
@gzip_page
@cache_control(private=True, max_age=600)
def reel(request: HttpRequest, pk: int, index: int) -> HttpResponse:
    """What the viewer draws. It holds nothing that the replay and the match's page do not."""
    match = _match_with_seats(request, pk)
    if (replay := _replay(request, match, index)) is None:
        raise Http404("This match has no such replay, or it has been pruned to save space.")
    seats = {None: None} | {str(seat): seat for seat in range(match.players)}
    if (asked := request.GET.get("seat")) not in seats:
        raise Http404(f"The seats of this game are 0 to {match.players - 1}.")
    names = selectors.names_in(match, index)
    try:
        with guarding(played := decode_replay(replay), "narrate"):
            filmed = msgspec.json.encode(reel_of(played, seats[asked], names))
    except GameError as error:
        tell_of_game_error(match.game, error, f"Showing game {index + 1} of {match}")
        raise Unavailable("The game's own code failed, so this cannot be shown just now.") from None
    except BadReplay as problem:
        raise Http404(f"This site can no longer show that game. {problem}") from None
    return HttpResponse(filmed, content_type="application/json")


def _replay(request: HttpRequest, match: Match, index: int) -> bytes | None:
    if index >= match.games:
        return None
    if replays := read_replays(match):
        return replays[index]
    review = review_of_game(request.user, match, index)
    return review.replay if review else None


def _match_with_seats(request: HttpRequest, pk: int) -> Match:
    return get_object_or_404(with_seats(visible_matches(request.user)).defer(None), pk=pk)


def _game_title(match: Match) -> str:
    """An organiser's game may have been uninstalled since, and its results are still wanted."""
    try:
        return match.game_rules.title
    except NoSuchGame:
        return match.game


def _viewer_settings(
    match: Match, game: selectors.GameRow, records: list[selectors.PrivateRecord]
) -> dict[str, Any]:
    beside_moves = ("steps", "cpu_us", "wall_us", "notes")
    return {
        "address": reverse("reel", args=[match.pk, game.index]),
        "players": len(game.places),
        # A bot keeps its colour from one rotation to the next.
        "tones": [place.entrant.seat.entrant for place in game.places],
        "records": {
            each.place.number: {name: getattr(each.record, name) for name in beside_moves}
            for each in records
        },
    }
