import json

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from arena.games import NoSuchGame, find_game
from arena.games.registry import openspiel_ids
from arena.schemas import schemas
from snowpit.bots.languages import language_guides
from snowpit.home import manual
from snowpit.ladders.selectors import listed_games, visible_ladders
from snowpit.matches.browsing import featured_match
from snowpit.pages.shortcuts import page_of, site_address
from snowpit.ratings.tables import podiums


def home(request: HttpRequest) -> HttpResponse:
    page = page_of(request, visible_ladders(request.user).order_by("-is_open", "pk"), 24)
    context = {"page": page, "podiums": podiums(page), "match": featured_match(request.user)}
    return render(request, "home/home.html", context)


def manual_index(request: HttpRequest) -> HttpResponse:
    games = {game: manual.rules(game) for game in listed_games(request.user)}
    more = sorted(map(find_game, openspiel_ids()), key=lambda game: game.title.casefold())
    context = {
        "shelves": manual.shelves(),
        "games": games,
        "openspiel": {game.id: game.title for game in more},
    }
    return render(request, "home/manual.html", context)


def manual_page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.manual_pages():
        raise Http404
    document = manual.page_at(site_address(request), name)
    return render(request, "home/document.html", {"document": document})


@cache_control(max_age=3600)
def manual_picture(request: HttpRequest, name: str) -> FileResponse:
    file = manual.FOLDER / f"{name}.png"
    if file not in manual.FOLDER.glob("*.png"):
        raise Http404
    return FileResponse(file.open("rb"))


def rules(request: HttpRequest, game: str) -> HttpResponse:
    try:
        shapes = schemas(find_game(game))
    except NoSuchGame:
        raise Http404 from None
    context = {
        "game": game,
        "document": manual.rules(game),
        "schemas": {name: json.dumps(shape, indent=2) for name, shape in shapes.items()},
        "ladders": visible_ladders(request.user).filter(game=game, is_open=True)[:10],
    }
    return render(request, "home/rules.html", context)


def languages(request: HttpRequest) -> HttpResponse:
    return render(request, "home/languages.html", {"languages": language_guides()})
