"""Links that let someone choose a new password, for staff to hand over where there is no mail."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from snowpit.accounts.models import User
from snowpit.accounts.selectors import account_named
from snowpit.errors import Refused


def reset_path(name: str, by: User) -> str:
    user = account_named(name)
    if (user.is_staff or user.is_superuser) and not by.is_superuser:
        raise Refused("Only an administrator may reset the password of a member of staff.")
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(user)])
