from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F, Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from arena.games import Json, find_game
from arena.games.registry import BUILT_IN
from arena.house import stand_in
from snowpit.accounts.access import SignedInRequest
from snowpit.accounts.models import User
from snowpit.accounts.selectors import own_owners
from snowpit.bots.models import Submission
from snowpit.bots.selectors import own_submissions
from snowpit.ladders.selectors import visible_ladders
from snowpit.matches.quotas import CHALLENGE_DEALS
from snowpit.matches.repeating import own_seats, why_not_again
from snowpit.matches.selectors import visible_matches
from snowpit.operations.selectors import live_workers
from snowpit.pages.shortcuts import posted_number, refusals_told
from snowpit.workbench import drafts, opponents
from snowpit.workbench.files import as_upload, languages_to_write_in
from snowpit.workbench.models import Draft
from snowpit.workbench.selectors import own_drafts, own_runs
from snowpit.workbench.views.calls import state_of

VERSIONS_LISTED = 10


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    # A class's own ladders first.
    ladders = (
        visible_ladders(request.user)
        .filter(is_open=True)
        .order_by(F("competition").desc(nulls_last=True), "pk")
    )
    context = {
        "drafts": own_drafts(request.user).defer("content").order_by("-saved_at"),
        "ladders": ladders[:50],
        "lesson": ladders.filter(game__in=_games_in_the_tutorial()).first(),
        "has_python": "python" in languages_to_write_in(),
    }
    return render(request, "workbench/index.html", context)


@login_required
def start(request: SignedInRequest, slug: str) -> HttpResponse:
    user = request.user
    ladder = get_object_or_404(visible_ladders(user), slug=slug)
    versions = own_submissions(user).filter(bot__ladder=ladder).exclude(archive="")
    if request.method == "POST":
        with refusals_told(request):
            if version := posted_number(request, "version"):
                draft = drafts.start_from_version(user, get_object_or_404(versions, pk=version))
            else:
                draft = drafts.start_from_starter(user, ladder, request.POST.get("language", ""))
            lesson = "#tutorial" if "lesson" in request.POST else ""
            return redirect(reverse("draft", args=[draft.pk]) + lesson)
        return redirect("write-a-bot", slug)
    context = {
        "ladder": ladder,
        "languages": languages_to_write_in(),
        "drafts": own_drafts(user).filter(ladder=ladder).defer("content").order_by("-saved_at"),
        "versions": versions.order_by("-pk")[:VERSIONS_LISTED],
    }
    return render(request, "workbench/start.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
@login_required
def draft(request: SignedInRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(own_drafts(request.user), pk=pk)
    ladder, offered = draft.ladder, languages_to_write_in()
    context = {
        "draft": draft,
        "ladder": ladder,
        "seats": range(1, ladder.players),
        "opponents": opponents.choices(request.user, ladder),
        "usual_opponent": stand_in(ladder.game_rules).name,
        "owners": own_owners(request.user),
        "owner": draft.follows.bot.owner if draft.follows else draft.owner,
        "newer": _newer_version(request.user, draft),
        "no_workers": not live_workers().exists(),
        "language_has_gone": draft.language and draft.language not in offered,
        "has_lesson": ladder.game in _games_in_the_tutorial(),
        "settings": _page_settings(request.user, draft),
    }
    return render(request, "workbench/draft.html", context)


@require_POST
@login_required
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(own_drafts(request.user), pk=pk)
    seen = posted_number(request, "revision") or draft.revision
    if Draft.objects.filter(pk=pk, revision=seen).delete()[0]:
        messages.success(request, f"The draft {draft} is deleted.")
    else:
        messages.error(request, f"{draft} has been changed since you looked, so it was kept.")
    return redirect("workbench")


@require_safe
@login_required
def download(request: SignedInRequest, pk: int) -> FileResponse:
    draft = get_object_or_404(own_drafts(request.user), pk=pk)
    name = f"{slugify(draft.name) or 'draft'}.zip"
    return FileResponse(
        as_upload(draft, draft.files),
        as_attachment=True,
        filename=name,
        content_type="application/zip",
    )


@require_POST
@login_required
def try_deal(request: SignedInRequest, pk: int, index: int) -> HttpResponse:
    """Opens the bot's latest draft, or else one of that version, and has it play the deal."""
    user = request.user
    match = get_object_or_404(visible_matches(user).exclude(ladder=None), pk=pk)
    seats = [seat for seat in own_seats(user, match) if not seat.submission.is_practice]
    if not seats or index >= len(match.results) or not match.ladder:
        raise Http404
    if problem := why_not_again(match):
        messages.error(request, problem)
        return redirect("replay", pk, index)
    own, bot = seats[0], seats[0].submission.bot
    with refusals_told(request):
        draft = own_drafts(user).filter(follows__bot=bot).order_by("-saved_at").first()
        draft = draft or drafts.start_from_version(user, own.submission)
        others = [seat.submission for seat in match.seats.exclude(pk=own.pk)]
        asked = {
            "match": pk,
            "game": index,
            "seat": match.results[index]["seating"].index(own.entrant),
            "against": ",".join(opponents.nearest_allowed(user, match.ladder, o) for o in others),
        }
        return redirect(f"{reverse('draft', args=[draft.pk])}#{urlencode(asked)}")
    return redirect("replay", pk, index)


def _newer_version(user: User, draft: Draft) -> Submission | None:
    newer = drafts.newer_version(draft)
    return newer and own_submissions(user).filter(pk=newer.pk).first()


def _page_settings(user: User, draft: Draft) -> Json:
    ladder = draft.ladder
    latest = own_runs(user).filter(draft=draft).order_by("-pk")
    latest = latest.filter(Q(match__games__gt=0) | Q(match__status__in=["queued", "running"]))
    scored = latest.filter(match__games__gt=ladder.players, match__games=F("match__most_games"))
    return {
        "id": draft.pk,
        "user": user.username,
        "userId": user.pk,
        "saved": state_of(draft),
        "kept": draft.kept,
        "players": ladder.players,
        "challengeDeals": CHALLENGE_DEALS,
        "lastRun": latest.values_list("pk", flat=True).first(),
        "lastScored": scored.values_list("pk", flat=True).first(),
        "addresses": {
            "draft": reverse("draft", args=[draft.pk]),
            "runs": reverse("run-report", args=[0]).removesuffix("0/"),
            "copy": reverse("copy-draft", args=[ladder.slug]),
            "signIn": reverse("login"),
        },
    }


def _games_in_the_tutorial() -> list[str]:
    return [game for game in BUILT_IN if hasattr(find_game(game), "is_in_the_tutorial")]
