"""The round trip to the provider. Authlib checks the state, the nonce and the token's signature."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from requests import RequestException

from snowpit.errors import Refused, Unavailable
from snowpit.pages.shortcuts import full_address

log = logging.getLogger(__name__)

SECONDS_TO_ANSWER = 8


class Visitor(NamedTuple):
    subject: str
    email: str
    """Empty unless the provider has verified it."""
    suggested_name: str


def send_off(request: HttpRequest) -> HttpResponse:
    with _talking():
        back = full_address(request, reverse("sso-callback"))
        redirect: HttpResponse = _client().authorize_redirect(request, back)
    return redirect


def welcome_back(request: HttpRequest) -> Visitor:
    with _talking():
        token = _client().authorize_access_token(request)
        claims = dict(token["userinfo"])
        # Some providers keep the address out of the token.
        if "email" not in claims and "userinfo_endpoint" in _client().server_metadata:
            claims = dict(_client().userinfo(token=token)) | claims
    address = str(claims.get("email") or "").lower()
    is_verified = claims.get("email_verified", settings.OIDC_TRUST_EMAIL) in (True, "true")
    # Outside ASCII, two addresses can have one lower case.
    is_plain = str(claims.get("email")).isascii() and address.isprintable() and len(address) < 255
    name = str(claims.get("preferred_username") or address or claims.get("name") or "")
    visitor = Visitor(str(claims["sub"])[:255], address * (is_verified and is_plain), name[:100])
    domains = settings.OIDC_DOMAINS
    if domains and visitor.email.rpartition("@")[2] not in domains:
        raise Refused(
            f"This site is only for verified addresses at {' or '.join(domains)}, and "
            f"{settings.OIDC_NAME} gave none for you."
        )
    return visitor


@contextmanager
def _talking() -> Iterator[None]:
    from authlib.common.errors import AuthlibBaseError  # most sites never need it

    name = settings.OIDC_NAME
    try:
        yield
    except AuthlibBaseError as error:
        if error.error == "access_denied":
            raise Refused(f"{name} did not sign you in: it was declined, or not allowed.") from None
        if error.error == "mismatching_state":
            raise Refused("That sign-in is out of date, or began in another browser.") from None
        log.warning("Single sign-on was refused: %r", error)
        raise Refused(f"{name} refused the sign-in. If it does so again, tell the staff.") from None
    except (RequestException, KeyError, ValueError, TypeError, RuntimeError) as error:
        log.error("The provider of single sign-on does not answer as it should: %r", error)
        raise Unavailable(
            f"{name} is not answering, so you are not signed in. Try later."
        ) from None


def _client() -> Any:
    return _registered(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)


@cache
def _registered(issuer: str, client_id: str, secret: str) -> Any:
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=secret or None,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "default_timeout": SECONDS_TO_ANSWER,
        },
    )
