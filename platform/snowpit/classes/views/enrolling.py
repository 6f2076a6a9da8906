from base64 import b64encode
from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.classes import links
from snowpit.classes.forms import WelcomeForm
from snowpit.classes.spreadsheets.writing import as_csv
from snowpit.competitions.access import organised_competition
from snowpit.competitions.models import Competition
from snowpit.pages.sending_once import showing_secrets
from snowpit.pages.shortcuts import full_address, posted, refusals_on, refusals_told


@login_required
@require_POST
@never_cache
def reissue(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    member = None
    if "member" in request.POST:
        pk = request.POST["member"]
        member = get_object_or_404(competition.members, pk=int(pk[:18]) if pk.isdecimal() else 0)
    with refusals_told(request):
        return show_links(request, competition, links.reissue_links(competition, member))
    return redirect("members", slug)


def show_links(
    request: HttpRequest, competition: Competition, issued: Sequence[links.IssuedLink]
) -> HttpResponse:
    rows = [(link.member, full_address(request, link.path)) for link in issued]
    table = [
        ["Name", "Email", "Username", "Link"],
        *([str(member), member.email, member.username, link] for member, link in rows),
    ]
    context = {
        "competition": competition,
        "rows": rows,
        "expires_at": issued[0].expires_at if issued else None,
        # In the page itself, since the links cannot be read again.
        "file": b64encode(as_csv(table)).decode(),
    }
    return showing_secrets(render(request, "classes/links.html", context))


@never_cache
@sensitive_post_parameters()
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    """Only sending the form uses the link up, since mail programs open links to scan them."""
    if (link := links.live_link(key)) is None:
        return render(request, "classes/spent_link.html")
    member = link.member
    assert member.user
    if not settings.PASSWORDS_FOR_ALL:
        return render(request, "classes/welcome.html", {"member": member, "key": key})
    form = WelcomeForm(member.user, posted(request))
    if form.is_valid():
        with refusals_on(form):
            user = links.claim(link, **form.cleaned_data)
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            messages.success(request, f"Welcome. From now on, sign in as {user.username}.")
            return redirect("competition", member.competition.slug)
    return render(request, "classes/welcome.html", {"form": form, "member": member, "key": key})
