"""What an author takes home: the command, the starters, and the files that the manual links to."""

import io
import zipfile
from typing import Any, get_args

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag

from arena.games import find_game, game_ids
from arena.games.registry import openspiel_ids
from arena.languages import languages
from snowpit import starters
from snowpit.home.distribution import distribution
from snowpit.ladders.selectors import listed_games
from snowpit.operations.selectors import offered_languages
from snowpit.pages.shortcuts import site_address
from snowpit.source_tree import files_under, source_files


def downloads(request: HttpRequest) -> HttpResponse:
    # With no worker up, nothing is known to be on offer, and nothing to be lacking.
    offered = offered_languages() or languages()
    context = {
        "site": site_address(request),
        "games": {game: find_game(game).title for game in listed_games(request.user)},
        "languages": [languages()[id] for id in get_args(starters.Language) if id in offered],
    }
    return render(request, "home/downloads.html", context)


@cache_control(no_cache=True)
@etag(lambda request: distribution().digest)
def package(request: HttpRequest) -> HttpResponse:
    return HttpResponse(distribution().content, content_type="application/gzip")


def starter(request: HttpRequest, game: str, language: Any) -> FileResponse:
    if game not in game_ids() + openspiel_ids() or language not in get_args(starters.Language):
        raise Http404
    folder, packed = f"{game}-bot", io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in starters.starter(find_game(game), language).items():
            archive.writestr(f"{folder}/{name}", text)
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename=f"{folder}.zip")


def source(request: HttpRequest, name: str) -> HttpResponseBase:
    if file := source_files().get(name):
        # As plain text, so that no template or script among them runs as a page of the site.
        kind = "image/png" if file.suffix == ".png" else "text/plain; charset=utf-8"
        return HttpResponse(file.read_bytes(), content_type=kind)
    folder = name.removesuffix("/")
    if inside := {each.removeprefix(f"{folder}/"): each for each in files_under(folder)}:
        return render(request, "home/source.html", {"folder": folder, "files": inside})
    raise Http404
