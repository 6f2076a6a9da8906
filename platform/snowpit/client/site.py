"""Requests to a site. Whatever goes wrong becomes one sentence, with its cause and what to do."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests

from arena.referee.log import printable
from snowpit.client.responses import Failure, Page

Shape = TypeVar("Shape")

_SECONDS_TO_CONNECT = 10
_LONGEST_PAUSE = 60
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|[0-9a-f:]+")
_LOOPBACK = re.compile(r"localhost|127\.[0-9.]+|::1")


class SiteError(Exception):
    """The site could not be reached, or would not do it."""


class Unreachable(SiteError):
    """The site did not answer. Trying again later may work."""


class NotFound(SiteError):
    pass


class BadSetting(Exception):
    """An address or a token that is missing, or could not be right."""


def origin_of(address: str) -> str:
    """A site's scheme, host and port, from any of its addresses, typed with or without a scheme."""
    typed = address.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if not _HOST.fullmatch(host) or parts.scheme not in ("", "http", "https"):
        raise BadSetting(f"{typed!r:.200} is not a web address. Give one like https://example.org.")
    scheme = parts.scheme or ("http" if _LOOPBACK.fullmatch(host) else "https")
    host = f"[{host}]" if ":" in host else host
    usual = port in (None, {"http": 80, "https": 443}[scheme])
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


@dataclass
class Site:
    origin: str
    token: str | None = field(default=None, repr=False)
    patience: float = 120
    """Seconds to wait for an answer."""
    _session: requests.Session = field(default_factory=requests.Session, init=False, repr=False)

    @property
    def is_eavesdroppable(self) -> bool:
        parts = urlsplit(self.origin)
        return parts.scheme == "http" and not _LOOPBACK.fullmatch(parts.hostname or "")

    def get(self, route: str, shape: type[Shape], **query: object) -> Shape:
        response = self._send("GET", route, params=query)
        # A bulk download may meet the site's limit on requests, which says how long to wait.
        while (pause := _pause_asked(response)) is not None and pause <= self.patience:
            time.sleep(pause)
            response = self._send("GET", route, params=query)
        return self._read(response, shape)

    def each(self, route: str, shape: type[Shape], **query: object) -> Iterator[Shape]:
        """Every row of a list, a page at a time."""
        page_of: Any = Page
        page = self.get(route, page_of[shape], **query)
        yield from page.results
        while page.next:
            # Only the query is taken, so that no answer can lead the token to another host.
            page = self.get(f"{route}?{urlsplit(page.next).query}", page_of[shape])
            yield from page.results

    def post(self, route: str, shape: type[Shape], **request: Any) -> Shape:
        return self._read(self._send("POST", route, **request), shape)

    def _send(self, method: str, route: str, **request: Any) -> requests.Response:
        try:
            return self._session.request(
                method,
                f"{self.origin}/api/v1/{route}",
                auth=self._sign,
                timeout=(min(_SECONDS_TO_CONNECT, self.patience), self.patience),
                allow_redirects=False,
                **request,
            )
        except requests.exceptions.SSLError:
            raise SiteError(
                f"No trusted HTTPS connection can be made to {self.origin}: check the address, "
                "and whether it should begin with http://."
            ) from None
        except requests.Timeout:
            raise Unreachable(f"{self.origin} did not answer in time. Try again later.") from None
        except requests.RequestException:
            raise Unreachable(
                f"Cannot reach {self.origin}: check the address and your connection, "
                "or try again when the site is up."
            ) from None

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Add the token. It is given as `auth`, since ~/.netrc would replace a plain header."""
        if self.token:
            request.headers["Authorization"] = f"Token {self.token}"
        return request

    def _read(self, response: requests.Response, shape: type[Shape]) -> Shape:
        if response.status_code >= HTTPStatus.MULTIPLE_CHOICES:
            raise self._refusal(response)
        try:
            return msgspec.json.decode(response.content, type=shape)
        except (ValueError, RecursionError):
            raise self._not_snowpit() from None

    def _refusal(self, response: requests.Response) -> SiteError:
        status = response.status_code
        if response.is_redirect:
            target = urljoin(response.url, response.headers["Location"]).partition("/api/v1/")[0]
            return SiteError(
                f"{self.origin} sends us on to {printable(target):.200}. If the site is there, "
                "give that address to `snowpit login`."
            )
        try:
            said = printable(msgspec.json.decode(response.content, type=Failure).error.message)
        except (ValueError, RecursionError):
            said = ""
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return Unreachable(said or f"{self.origin} is down (HTTP {status}). Try again later.")
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return SiteError(said or "The upload is too large for this site. Leave some files out.")
        if not said:
            return self._not_snowpit()
        if status == HTTPStatus.UNAUTHORIZED:
            return SiteError(
                f"{self.origin} does not know your token, which may have been revoked: make a new "
                f"one at {self.origin}/account/ and run `snowpit login {self.origin}`."
            )
        return NotFound(said) if status == HTTPStatus.NOT_FOUND else SiteError(said)

    def _not_snowpit(self) -> SiteError:
        return SiteError(f"{self.origin} does not answer as a Snowpit site. Check the address.")


def _pause_asked(response: requests.Response) -> int | None:
    seconds = response.headers.get("Retry-After", "")
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS and seconds.isdecimal():
        return max(1, int(seconds)) if int(seconds) <= _LONGEST_PAUSE else None
    return None
