from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth import forms as auth_forms
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from snowpit.accounts.identities import has_just_signed_in, may_have_a_password, uses_a_password
from snowpit.accounts.limits import HOUR, spend
from snowpit.accounts.models import Invitation, User
from snowpit.accounts.selectors import user_named
from snowpit.operations import mail

PASSWORD_ADVICE = "At least 8 characters, and not a common one."
EMAIL_ADVICE = "Never shown. It is for resetting a password, and for any notices that you ask for."
RESET_MAILS_PER_HOUR = 5


def password_field(label: str, autocomplete: str, advice: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=advice)


class SignUpForm(forms.Form):
    code = forms.CharField(label="Invitation code", max_length=40)
    username = auth_forms.UsernameField(
        label="Name",
        max_length=30,
        validators=[User.username_validator],
        help_text="Shown beside your bots. No spaces.",
    )
    email = forms.EmailField(label="Email (optional)", required=False, help_text=EMAIL_ADVICE)
    password = password_field("Password", "new-password", PASSWORD_ADVICE)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.REGISTRATION != "invitation":
            del self.fields["code"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if user_named(name):
            raise forms.ValidationError("That name is taken.")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        name = self.cleaned_data.get("username", "")
        password_validation.validate_password(password, User(username=name))
        return password


class PasswordCheckForm(auth_forms.AuthenticationForm):
    username = auth_forms.UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def clean_username(self) -> str:
        """As the account spells it, so that its other spellings share one lockout."""
        typed: str = self.cleaned_data["username"]
        user = user_named(typed)
        return user.username if user else typed.lower()


class SignInForm(PasswordCheckForm):
    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        if not may_have_a_password(user):
            raise forms.ValidationError(
                f"Only staff use passwords here. Sign in with {settings.OIDC_NAME}."
            )


class ConfirmedForm(forms.Form):
    """Asks for the password, so a borrowed browser or leaked token is not enough. Guesses count."""

    password = password_field("Your current password", "current-password")

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert isinstance(request.user, User)
        self.request, self.user = request, request.user
        if not uses_a_password(self.user):
            del self.fields["password"]

    def clean(self) -> dict[str, Any] | None:
        if "password" not in self.fields and not has_just_signed_in(self.request):
            again = f"{reverse('sso')}?{urlencode({'next': self.request.path})}"
            words = 'To be sure that it is you, <a href="{}">sign in again</a> first.'
            raise forms.ValidationError(format_html(words, again))
        return super().clean()

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not authenticate(self.request, username=self.user.username, password=password):
            raise forms.ValidationError("That is not your password.")
        return password


class EmailForm(ConfirmedForm):
    email = forms.EmailField(required=False, help_text=EMAIL_ADVICE)
    field_order = ["email"]

    def save(self) -> None:
        self.user.email = self.cleaned_data["email"]
        self.user.save(update_fields=["email"])


class PasswordForm(ConfirmedForm):
    new_password = password_field("New password", "new-password", PASSWORD_ADVICE)

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        if not may_have_a_password(self.user):
            raise forms.ValidationError("Only staff use passwords here.")
        password_validation.validate_password(password, self.user)
        return password

    def save(self) -> None:
        self.user.set_password(self.cleaned_data["new_password"])
        self.user.save(update_fields=["password"])


class ResetMailForm(auth_forms.PasswordResetForm):
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        spend(f"reset {email.lower()}", RESET_MAILS_PER_HOUR, HOUR, "reset mails to one address")
        return email

    def send_mail(self, subject: str, body: str, context: Any, _: Any, to: str, **__: Any) -> None:  # type: ignore[override]
        """Django's own would tell only the log of a failure."""
        parts = (render_to_string(name, context).strip() for name in (subject, body))
        mail.send(EmailMessage(next(parts), next(parts), to=[to]), "A password reset")


class TokenForm(forms.Form):
    name = forms.CharField(label="What is the new token for?", max_length=60)


class ResetLinkForm(forms.Form):
    username = forms.CharField(label="Account name", max_length=150)


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ["note", "uses_left"]
