from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.accounts.forms import ConfirmedForm, EmailForm, PasswordForm, TokenForm
from snowpit.accounts.selectors import own_teams
from snowpit.accounts.services import issue_token
from snowpit.bots.quotas import quotas
from snowpit.competitions.models import Membership
from snowpit.pages.sending_once import showing_secrets
from snowpit.pages.shortcuts import posted, refusals_on
from snowpit.profile.deletion import delete_account, teams_that_go_with


@login_required
@never_cache
def account(request: SignedInRequest) -> HttpResponse:
    """A new token is shown in the answer itself, so that it is never stored in a session."""
    form, key = TokenForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            key, form = issue_token(request.user, form.cleaned_data["name"]), TokenForm()
    context = {
        "form": form,
        "key": key,
        "tokens": request.user.tokens.order_by("-pk"),
        "quotas": quotas(request.user.owner),
    }
    page = render(request, "profile/account.html", context)
    return showing_secrets(page) if key else page


@login_required
@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=pk)
    token.delete()
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("account")


@sensitive_post_parameters()
@login_required
def change_email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request, posted(request), initial={"email": request.user.email})
    if form.is_valid():
        form.save()
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "profile/email.html", {"form": form})


@sensitive_post_parameters()
@login_required
def change_password(request: SignedInRequest) -> HttpResponse:
    form = PasswordForm(request, posted(request))
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is changed, and other browsers are signed out.")
        return redirect("account")
    return render(request, "profile/password.html", {"form": form})


@sensitive_post_parameters()
@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    form = ConfirmedForm(request, posted(request))
    if form.is_valid():
        with refusals_on(form):
            waits = delete_account(request.user)
            logout(request)
            source = "will be erased once its test is over" if waits else "has been erased"
            messages.success(request, f"Your account is deleted, and your source {source}.")
            return redirect("home")
    ending = teams_that_go_with(request.user)
    context = {
        "form": form,
        "ending": ending,
        "lasting": [team for team in own_teams(request.user) if team not in ending],
        "classes": request.user.memberships.filter(role=Membership.Role.MEMBER),
    }
    return render(request, "profile/delete.html", context)
