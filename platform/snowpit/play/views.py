import logging
from uuid import UUID

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arena.games import Game, NoSuchGame, find_game
from arena.house import stand_in
from arena.house.absence import is_uncompiled
from arena.parts import BrokenPart
from snowpit.accounts.limits import client_address
from snowpit.errors import Refused, Unavailable
from snowpit.ladders.selectors import listed_games
from snowpit.pages.shortcuts import posted
from snowpit.play.dealer import Dealer, dealing
from snowpit.play.forms import MoveForm, TableForm
from snowpit.play.models import Sitting
from snowpit.play.services import make_move, sit_down

log = logging.getLogger(__name__)

GONE = "That game is no longer here: one that nobody plays for a day is cleared away."


@require_http_methods(["GET", "HEAD", "POST"])
def choose_table(request: HttpRequest, game: str) -> HttpResponse:
    """Only a POST starts a game, so a crawler leaves nothing behind."""
    rules = _rules(game)
    form = TableForm(rules, posted(request))
    if form.is_valid():
        chosen = form.cleaned_data
        name = request.user.get_username() or "Guest"
        return redirect(sit_down(rules, **chosen, name=name, visitor=client_address(request)))
    return _table_form_page(request, rules, form, status=400 if form.is_bound else 200)


@require_safe
@never_cache
def table(request: HttpRequest, game: str, pk: UUID) -> HttpResponse:
    sitting = _sitting(game, pk)
    if sitting is None:
        return _table_form_page(request, _rules(game), TableForm(_rules(game)), status=404)
    with dealing(sitting):
        progress = msgspec.to_builtins(Dealer(sitting, recap=True).progress())
    context = {
        "sitting": sitting,
        "title": sitting.game_rules.title,
        "progress": progress,
    }
    return render(request, "play/table.html", context)


@require_POST
def move(request: HttpRequest, game: str, pk: UUID) -> HttpResponse:
    form = MoveForm(request.POST)
    try:
        if (sitting := _sitting(game, pk)) is None:
            return JsonResponse({"detail": GONE}, status=404)
        if not form.is_valid():
            raise Refused("A move needs the number of its `turn`, and the `move` itself.")
        progress = make_move(sitting, **form.cleaned_data, visitor=client_address(request))
    except Refused as refusal:
        return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    return HttpResponse(msgspec.json.encode(progress), content_type="application/json")


def _rules(game: str) -> type[Game]:
    try:
        rules = find_game(game)
        stand_in(rules)  # loads the house bots
    except BrokenPart as error:
        log.error("%s", error)
        raise Unavailable(f"{error.file} is broken, so this game cannot be played now.") from None
    except NoSuchGame as error:
        raise Http404(str(error)) from None
    return rules


def _sitting(game: str, pk: UUID) -> Sitting | None:
    return Sitting.objects.filter(game=_rules(game).id, pk=pk).first()


def _table_form_page(
    request: HttpRequest, rules: type[Game], form: TableForm, status: int
) -> HttpResponse:
    context = {
        "game": rules.id,
        "title": rules.title,
        "titles": {game: find_game(game).title for game in [*listed_games(request.user), rules.id]},
        "form": form,
        "masters_absent": is_uncompiled(rules),
        "gone": GONE if status == 404 else None,
    }
    return render(request, "play/choose_table.html", context, status=status)
