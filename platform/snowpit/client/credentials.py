"""Which site a command talks to, and with which token."""

import json
import os
import re
import tempfile
from pathlib import Path

import msgspec
import typer

from snowpit.client.site import BadSetting, Site, origin_of


class Logins(msgspec.Struct):
    tokens: dict[str, str] = {}
    """By origin, the latest last."""


def logins_file() -> Path:
    return Path(os.environ.get("SNOWPIT_CONFIG") or typer.get_app_dir("snowpit"), "logins.json")


def chosen_site(address: str | None, needs_token: bool = True) -> Site:
    """The one named, or else the one in $SNOWPIT_SITE, or else the last that was logged in to."""
    origin = origin_of(address) if address else _usual_origin()
    if origin is None:
        raise BadSetting("No site is chosen. Run `snowpit login SITE`, or give --site.")
    given = os.environ.get("SNOWPIT_TOKEN", "")
    own = origin_of(named) if (named := os.environ.get("SNOWPIT_SITE")) else origin
    token = clean_token(given) if given.strip() and own == origin else _read().tokens.get(origin)
    if needs_token and not token:
        raise BadSetting(f"You are not logged in to {origin}. Run `snowpit login {origin}`.")
    return Site(origin, token)


def usual_site() -> Site | None:
    """The site that commands use when none is named, if the author is logged in to one."""
    site = chosen_site(None, needs_token=False) if _usual_origin() else None
    return site if site and site.token else None


def linked_site(address: str) -> Site:
    """The site of a link, which anyone may have sent: it gets no other site's token."""
    origin = origin_of(address)
    if origin == _usual_origin():
        return chosen_site(origin, needs_token=False)
    return Site(origin, _read().tokens.get(origin))


def clean_token(typed: str) -> str:
    token = typed.strip().strip("\"'").removeprefix("Token ").strip()
    if not re.fullmatch(r"[!-~]{1,200}", token):
        raise BadSetting("That is not a token. Copy one, whole, from your account's page.")
    return token


def remember(origin: str, token: str | None) -> None:
    """Keep a token, and make its site the usual one; with None, forget both."""
    tokens = {site: kept for site, kept in _read().tokens.items() if site != origin}
    if token:
        tokens[origin] = token
    file = logins_file()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is private from its first moment, and the rename loses nothing halfway.
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(msgspec.json.encode(Logins(tokens)))
    Path(draft.name).replace(file)


def _usual_origin() -> str | None:
    if named := os.environ.get("SNOWPIT_SITE"):
        return origin_of(named)
    return next(reversed(_read().tokens), None)


def _read() -> Logins:
    file = logins_file()
    try:
        logins = msgspec.convert(json.loads(file.read_bytes()), Logins)
        return Logins({site: clean_token(token) for site, token in logins.tokens.items()})
    except FileNotFoundError:
        return Logins()
    except (ValueError, RecursionError, BadSetting):
        raise BadSetting(f"{file} is damaged. Delete it, and run `snowpit login` again.") from None
