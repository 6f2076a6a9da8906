from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.competitions.access import organised_competition, visible_competition
from snowpit.notices import services, subscribing
from snowpit.notices.forms import AnnouncementForm
from snowpit.notices.models import Announcement
from snowpit.pages.shortcuts import page_of, posted, posted_number, refusals_told


@login_required
def notices(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        services.mark_read(request.user, posted_number(request, "up_to") or 0)
        return redirect("notices")
    context = {
        "page": page_of(request, request.user.notices.order_by("-pk")),
        "sends_mail": settings.SENDS_MAIL,
        "subscription": subscribing.subscriptions().filter(user=request.user).first(),
    }
    return render(request, "notices/notices.html", context)


@login_required
@require_POST
def choose_mail(request: SignedInRequest) -> HttpResponse:
    with refusals_told(request):
        if "stop" in request.POST:
            subscribing.stop_mail(request.user.pk)
        elif not subscribing.ask_for_mail(request.user):
            messages.success(
                request, f"Follow the link that is on its way to {request.user.email}."
            )
    return redirect("notices")


def mailed_link(request: HttpRequest, token: str, stops: bool) -> HttpResponse:
    """Only sending the form acts, since mail programs open links to scan them."""
    if request.method != "POST":
        return render(request, "notices/mailed_link.html", {"stops": stops})
    with refusals_told(request):
        (subscribing.stop_by_link if stops else subscribing.confirm)(token)
        messages.success(
            request, f"You will {'no longer' if stops else 'now'} get notices by mail."
        )
    return redirect("home")


@login_required
def announcements(request: SignedInRequest, slug: str) -> HttpResponse:
    find = organised_competition if request.method == "POST" else visible_competition
    competition = find(request.user, slug)
    if "withdraw" in request.POST:
        competition.announcements.filter(pk=posted_number(request, "withdraw") or 0).delete()
        return redirect("announcements", slug)
    form = AnnouncementForm(posted(request), instance=Announcement(competition=competition))
    if form.is_valid():
        services.announce(form.instance, request.user)
        return redirect("announcements", slug)
    page = page_of(request, competition.announcements.order_by("-pk"), 20)
    context = {"competition": competition, "form": form, "page": page}
    return render(request, "notices/announcements.html", context)
