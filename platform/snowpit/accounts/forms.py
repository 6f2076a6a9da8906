from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth import forms as auth_forms
from django.http import HttpRequest

from snowpit.accounts.limits import HOUR, spend
from snowpit.accounts.models import Invitation, User
from snowpit.accounts.selectors import user_named

PASSWORD_ADVICE = "At least 8 characters, and not a common one."
EMAIL_ADVICE = "Never shown. It is only for resetting a forgotten password."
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


class SignInForm(auth_forms.AuthenticationForm):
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


class ConfirmedForm(forms.Form):
    """Asks for the password, so a borrowed browser or leaked token is not enough. Guesses count."""

    password = password_field("Your current password", "current-password")

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert isinstance(request.user, User)
        self.request, self.user = request, request.user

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


class TokenForm(forms.Form):
    name = forms.CharField(label="What is the new token for?", max_length=60)


class ResetLinkForm(forms.Form):
    username = forms.CharField(label="Account name", max_length=150)


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ["note", "uses_left"]
