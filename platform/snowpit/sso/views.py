import time
from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from snowpit.accounts.access import SignedInRequest
from snowpit.accounts.forms import ConfirmedForm, PasswordCheckForm
from snowpit.accounts.identities import FRESH_SECONDS, identities, note_sign_in
from snowpit.accounts.limits import client_address
from snowpit.accounts.models import User
from snowpit.errors import Refused
from snowpit.pages.shortcuts import destination, posted, refusals_on, refusals_told
from snowpit.sso import joining, provider

_GOING, _CONNECTING, _UNPLACED = "sso_going", "sso_connecting", "sso_unplaced"


def _if_set_up(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Http404
        return view(request)

    return guarded


@_if_set_up
def begin(request: HttpRequest) -> HttpResponse:
    request.session[_GOING] = destination(request), request.GET.get("welcome", "")[:100]
    if "connect" not in request.GET:
        request.session.pop(_CONNECTING, None)
    with refusals_told(request):
        return provider.send_off(request)
    return redirect("login")


@_if_set_up
def callback(request: HttpRequest) -> HttpResponse:
    who, since = request.session.pop(_CONNECTING, (0, 0))
    is_connecting = who == request.user.pk and time.time() - since < FRESH_SECONDS
    with refusals_told(request):
        visitor = provider.welcome_back(request)
        if is_connecting and isinstance(request.user, User):
            joining.connect(request.user, visitor)
            messages.success(request, f"You can now sign in with {settings.OIDC_NAME}.")
            return redirect("account")
        _, welcome_key = request.session.get(_GOING, ("", ""))
        if user := joining.account_of(visitor, welcome_key):
            return _sign_in(request, user)
        request.session[_UNPLACED] = list(visitor), time.time()
        if settings.REGISTRATION != "open" or joining.may_have_an_account(visitor):
            return redirect("sso-choose")
        return _sign_in(request, joining.new_account(visitor, "", client_address(request)))
    return redirect("account" if is_connecting else "login")


@sensitive_post_parameters()
@_if_set_up
def choose(request: HttpRequest) -> HttpResponse:
    """For a visitor with no account yet, or with one that they must show to be theirs."""
    fields, since = request.session.get(_UNPLACED, ((), 0))
    if time.time() - since > FRESH_SECONDS:
        return redirect("login")
    visitor, wants_new = provider.Visitor(*fields), "new" in request.POST
    form = PasswordCheckForm(request, None if wants_new else posted(request))
    if wants_new:
        with refusals_told(request):
            code = request.POST.get("code", "")[:40]
            return _sign_in(request, joining.new_account(visitor, code, client_address(request)))
    elif form.is_valid():
        with refusals_on(form):
            joining.connect(form.get_user(), visitor)
            return _sign_in(request, form.get_user())
    context = {"form": form, "visitor": visitor, "registration": settings.REGISTRATION}
    return render(request, "sso/choose.html", context)


@sensitive_post_parameters()
@login_required
@_if_set_up
def connection(request: SignedInRequest) -> HttpResponse:
    identity = identities().filter(user=request.user).first()
    form = ConfirmedForm(request, posted(request))
    if form.is_valid():
        with refusals_on(form):
            if ("disconnect" in request.POST) != bool(identity):
                raise Refused("That has changed since you opened the page. Look again.")
            if not identity:
                request.session[_CONNECTING] = request.user.pk, time.time()
                # Our content policy lets a form lead only to this site, even by a redirect.
                page = render(request, "sso/onward.html")
                page["Refresh"] = f"0; url={reverse('sso')}?connect"
                return page
            joining.disconnect(request.user)
            messages.success(request, f"You can no longer sign in with {settings.OIDC_NAME}.")
            return redirect("account")
    return render(request, "sso/connection.html", {"form": form, "identity": identity})


def _sign_in(request: HttpRequest, user: User) -> HttpResponse:
    going, _ = request.session.pop(_GOING, ("", ""))
    request.session.pop(_UNPLACED, None)
    is_first = user.last_login is None
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    note_sign_in(request)
    if is_first:
        messages.success(request, f"Welcome. Others see you here as {user.username}.")
    if not going and is_first and (member := user.memberships.first()):
        return redirect("competition", member.competition.slug)
    return HttpResponseRedirect(going or reverse("home"))
