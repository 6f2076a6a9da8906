from typing import Any

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, views
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.debug import sensitive_post_parameters

from snowpit.accounts import registration
from snowpit.accounts.forms import PASSWORD_ADVICE, ResetMailForm, SignInForm, SignUpForm
from snowpit.accounts.limits import client_address
from snowpit.pages.shortcuts import destination, posted, refusals_on


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.PASSWORDS_FOR_ALL:
        return redirect(reverse("login", query={"next": destination(request)}))
    if settings.REGISTRATION == "closed":
        return render(request, "accounts/closed.html")
    form = SignUpForm(posted(request), initial={"code": request.GET.get("code")})
    going = destination(request)
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            user = registration.sign_up(
                given["username"],
                given["password"],
                email=given["email"],
                code=given.get("code", ""),
                address=client_address(request),
            )
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            onward = "" if going else " Now for your first bot."
            messages.success(request, f"Welcome, {user.username}.{onward}")
            return HttpResponseRedirect(going or reverse("upload"))
    return render(request, "accounts/sign_up.html", {"form": form, "next": going})


class SignIn(views.LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm


class ForgottenPassword(views.PasswordResetView):
    template_name = "accounts/forgotten.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"
    form_class = ResetMailForm
    success_url = reverse_lazy("login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/no_mail.html")
        # From our settings, since a request's Host header is the sender's to choose.
        self.extra_email_context = {"site": settings.SITE_URL}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: ResetMailForm) -> HttpResponse:
        messages.success(self.request, "If an account has that address, a link is on its way.")
        return super().form_valid(form)


class NewPassword(views.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("login")

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["new_password1"].help_text = PASSWORD_ADVICE
        return form

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(username=form.user.username)
        messages.success(self.request, "Your password is set. Sign in with it.")
        return super().form_valid(form)
