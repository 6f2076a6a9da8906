"""JSON in, JSON out. Unlike the API, these may change with the page that calls them."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar

import msgspec
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arena.games import Json
from snowpit.accounts.access import SignedInRequest
from snowpit.accounts.selectors import own_owners
from snowpit.errors import Conflict, Refused
from snowpit.ladders.selectors import visible_ladders
from snowpit.operations.selectors import live_workers
from snowpit.pages.errors import NOT_FOUND, error_body
from snowpit.workbench import drafts, reports, runs
from snowpit.workbench.deals import new_deals, same_deals
from snowpit.workbench.files import as_upload, size_of
from snowpit.workbench.models import Draft, Files
from snowpit.workbench.selectors import own_drafts, own_runs, unfinished_status

Body = TypeVar("Body")
Number = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class Save(msgspec.Struct):
    files: Files
    revision: Number
    tab: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-z]{1,40}\Z")]


class Copy(msgspec.Struct):
    files: Files
    like: Number = 0


class Again(msgspec.Struct):
    match: Number
    game: Number | None = None
    seat: Number | None = None


class Play(msgspec.Struct):
    files: Files
    opponents: list[str] = []
    games: Number = 1
    again: Again | None = None


class Submit(msgspec.Struct):
    name: str
    owner: Number
    revision: Number
    over: Number | None = None


def call(view: Callable[..., Json]) -> Callable[..., HttpResponse]:
    """Errors take the API's shape. An answer that has one beside other fields is a conflict."""

    @never_cache
    @wraps(view)
    def answer(request: SignedInRequest, **address: Any) -> HttpResponse:
        try:
            if request.user.is_authenticated:
                body = view(request, **address)
                status = Conflict.status if "error" in body else 200
            else:
                body, status = error_body("not_authenticated", "You have been signed out."), 401
        except Http404:
            body, status = error_body("not_found", NOT_FOUND), 404
        except Refused as refusal:
            body, status = error_body(refusal.code, str(refusal)), refusal.status
        return HttpResponse(msgspec.json.encode(body), "application/json", status)

    return answer


def state_of(draft: Draft) -> Json:
    return {
        "files": draft.files,
        "revision": draft.revision,
        "tab": draft.saved_in,
        "by": draft.saved_by.username if draft.saved_by else None,
    }


@require_http_methods(["GET", "POST"])
@call
def files(request: SignedInRequest, pk: int) -> Json:
    draft = get_object_or_404(own_drafts(request.user), pk=pk)
    if request.method == "GET":
        return state_of(draft)
    sent = _read(request, Save)
    try:
        drafts.save(draft, sent.files, request.user, revision=sent.revision, tab=sent.tab)
    except Conflict as conflict:
        return error_body(conflict.code, str(conflict)) | {"theirs": state_of(draft)}
    return {"revision": draft.revision}


@require_POST
@call
def copy(request: SignedInRequest, slug: str) -> Json:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    sent = _read(request, Copy)
    like = own_drafts(request.user).filter(pk=sent.like, ladder=ladder).first()
    draft = drafts.start_from_files(request.user, ladder, sent.files, like)
    return {"address": reverse("draft", args=[draft.pk])}


@require_POST
@call
def run(request: SignedInRequest, pk: int) -> Json:
    """It plays the files that are sent, so a run never waits for a save."""
    user = request.user
    draft = get_object_or_404(own_drafts(user), pk=pk)
    sent = _read(request, Play)
    size_of(sent.files)
    if again := sent.again:
        deals = same_deals(user, draft.ladder, again.match, again.game, again.seat)
    else:
        deals = new_deals(draft.ladder, sent.games)
    upload = as_upload(draft, sent.files)
    started = runs.start_run(user, draft.ladder, upload, sent.opponents, deals, draft)
    told = (
        {"id": started.pk, "status": started.status} if started.match else reports.report(started)
    )
    return {**told, "workers": live_workers().exists()}


@require_POST
@call
def stop(request: SignedInRequest, pk: int) -> Json:
    draft = get_object_or_404(own_drafts(request.user), pk=pk)
    runs.stop_runs(request.user, draft, "You stopped it.")
    return {}


@require_POST
@call
def submit(request: SignedInRequest, pk: int) -> Json:
    draft = get_object_or_404(own_drafts(request.user), pk=pk)
    sent = _read(request, Submit)
    if (owner := own_owners(request.user).filter(pk=sent.owner).first()) is None:
        raise Refused("That team is not one of yours, or no longer is. Choose an owner.")
    try:
        version = drafts.submit(draft, owner, sent.name, revision=sent.revision, over=sent.over)
    except drafts.Overtaken as conflict:
        newest = {"id": conflict.newest.pk, "source": reverse("source", args=[conflict.newest.pk])}
        return error_body(conflict.code, str(conflict)) | {"newest": newest}
    address = reverse("submission", args=[version.pk])
    return {"name": version.bot.name, "title": str(version), "address": address}


@require_safe
@call
def run_report(request: SignedInRequest, pk: int) -> Json:
    """The page polls ten times a second at first, and asks `why` only once it has had to wait."""
    if "why" not in request.GET and (found := unfinished_status(request.user, pk)):
        return {"id": pk, "status": found[0][0]}
    return reports.report(get_object_or_404(own_runs(request.user), pk=pk))


@require_safe
@gzip_page
@call
def game_report(request: SignedInRequest, pk: int, index: int) -> Json:
    return reports.game_report(get_object_or_404(own_runs(request.user), pk=pk), index)


def _read(request: SignedInRequest, shape: type[Body]) -> Body:
    if request.content_type != "application/json":
        raise Refused("The request must be JSON.")
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused(f"The request could not be read: {error}. Reload the page.") from None
