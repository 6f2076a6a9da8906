"""A real provider of OpenID Connect, on a loopback port."""

from contextlib import contextmanager

import requests
from oidc_provider_mock import run_server_in_thread


@contextmanager
def running_provider():
    with run_server_in_thread(require_nonce=True) as server:
        yield f"http://127.0.0.1:{server.server_port}"


def use_provider(settings, issuer):
    settings.OIDC_ISSUER, settings.OIDC_NAME = issuer, "Snow U"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "snowpit", "secret"


def register(issuer, subject, email, verified=True):
    claims = {"email": email} | ({} if verified is None else {"email_verified": verified})
    requests.put(f"{issuer}/users/{subject}", json=claims, timeout=30).raise_for_status()
