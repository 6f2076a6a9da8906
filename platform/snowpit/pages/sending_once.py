"""A form that is sent twice acts once, and the second sending gets the first one's answer.

`{% form_tokens %}` gives each form a random key. The first request to insert a row for that key and
those contents runs the view. Any other waits for its answer. A POST with no key always runs.

An answer may hold a token or sign-in links, which the database must not give away. So it is sealed
with a secret made from the key and the sender's cookies, and that secret is never stored.
"""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from hashlib import file_digest, sha256
from time import sleep
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from snowpit.pages.errors import error_response
from snowpit.pages.models import SentForm

KEY_FIELD = "form_key"

PATIENCE = timedelta(seconds=30)
DOUBLE_CLICK = timedelta(seconds=10)
ANSWERS_KEPT = timedelta(hours=1)

_SENT_ALREADY = "That form had been sent already, so nothing was done a second time."


class SendingOnce:
    """Stands outside the session and the messages, so that an answer has their cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if secret := getattr(request, "first_sending", None):
            row = SentForm.objects.filter(pk=_digest(secret))
            if response.status_code == 302 or getattr(response, "shows_secrets", False):
                row.update(answer=_seal(response, secret))
            else:
                row.delete()  # It was refused, and may be tried again.
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or request.path.startswith("/api/"):
            return None
        if not request.POST.get(KEY_FIELD):
            return None
        secret = _secret_of(request)
        while True:
            sent, is_first = SentForm.objects.get_or_create(pk=_digest(secret))
            if is_first:
                request.first_sending = secret  # type: ignore[attr-defined]
                return None
            if sent.answer is not None or timezone.now() - sent.sent_at > PATIENCE:
                return _answer_again(request, sent, secret)
            sleep(0.1)


def showing_secrets(response: HttpResponse) -> HttpResponse:
    """Marks the answer of a view that has acted, but cannot redirect as the others do."""
    response.shows_secrets = True  # type: ignore[attr-defined]
    return response


def forget_old_forms() -> None:
    """A row lasts as long as a session, after which its form cannot be sent the same way."""
    now = timezone.now()
    SentForm.objects.filter(
        sent_at__lt=now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    ).delete()
    SentForm.objects.filter(sent_at__lt=now - ANSWERS_KEPT).exclude(answer=b"").update(answer=b"")


def _answer_again(request: HttpRequest, sent: SentForm, secret: bytes) -> HttpResponse:
    if sent.answer is None:
        message = "That form has been sent already, and has no answer yet. Reload in a moment."
        return error_response(request, 409, "sent_already", message)
    if not sent.answer:
        return error_response(request, 409, "sent_already", _SENT_ALREADY)
    response = _unseal(bytes(sent.answer), secret)
    if response.status_code == 302 and timezone.now() - sent.sent_at > DOUBLE_CLICK:
        messages.info(request, f"{_SENT_ALREADY} To do it again, open its page afresh.")
    return response


def _secret_of(request: HttpRequest) -> bytes:
    """The same only for the same contents, sent to the same address from the same browser."""
    cookies = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]
    sending: list[object] = [request.get_full_path(), *map(request.COOKIES.get, cookies)]
    sending += request.POST.lists()
    file: Any
    for file in request.FILES.values():
        sending += [file.name, file_digest(file.file, "sha256").digest()]
        file.seek(0)
    return salted_hmac(__name__, ascii(sending), algorithm="sha256").digest()


def _digest(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def _seal(response: HttpResponse, secret: bytes) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    parts = [response.status_code, dict(response.headers), cookies, response.content]
    return _cipher(secret).encrypt(zlib.compress(msgspec.msgpack.encode(parts)))


def _unseal(sealed: bytes, secret: bytes) -> HttpResponse:
    packed = _cipher(secret).decrypt(sealed)
    status, headers, cookies, content = msgspec.msgpack.decode(zlib.decompress(packed))
    response: HttpResponse
    if status == 302:
        response = HttpResponseRedirect(headers["Location"])
    else:
        response = HttpResponse(content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def _cipher(secret: bytes) -> Fernet:
    return Fernet(urlsafe_b64encode(secret))
