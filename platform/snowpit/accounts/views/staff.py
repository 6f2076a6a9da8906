from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest, staff_required
from snowpit.accounts.forms import InvitationForm, ResetLinkForm
from snowpit.accounts.models import Invitation
from snowpit.accounts.recovery import reset_path
from snowpit.pages.sending_once import showing_secrets
from snowpit.pages.shortcuts import full_address, page_of, posted, refusals_on


@staff_required
def invitations(request: SignedInRequest) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        messages.success(request, f"The new code is {form.save().code}.")
        return redirect("invitations")
    page = page_of(request, Invitation.objects.order_by("-pk"))
    context = {"form": form, "page": page, "registration": settings.REGISTRATION}
    return render(request, "accounts/invitations.html", context)


@staff_required
@require_POST
def withdraw_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation, pk=pk)
    invitation.delete()
    messages.success(request, f"The code {invitation.code} no longer works.")
    return redirect("invitations")


@staff_required
@never_cache
def reset_link(request: SignedInRequest) -> HttpResponse:
    form, link = ResetLinkForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            link = full_address(request, reset_path(form.cleaned_data["username"], request.user))
    page = render(request, "accounts/reset_link.html", {"form": form, "link": link})
    return showing_secrets(page) if link else page
