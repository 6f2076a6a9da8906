"""How often one client may do something, counted across all of this machine's processes.

A count is the length of a file that each use appends a byte to. That is atomic with no lock, and
spares the database a write for every page read. Each window of time has a folder of its own.
"""

import logging
import shutil
import time
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest

from snowpit.errors import TooOften

log = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600


def spend(key: str, limit: int, period: int, what: str) -> None:
    """Count one use, and raise TooOften if that is more than `limit` in this minute or hour."""
    window, elapsed = divmod(int(time.time()), period)
    try:
        used = _count(settings.DATA / "cache" / "limits" / str(period) / str(window), key)
    except OSError as error:
        # A full disk should not shut everybody out.
        log.warning("Cannot count %s: %s", what, error)
        return
    if used > limit:
        wait, span = period - elapsed, "a minute" if period == MINUTE else "an hour"
        pause = f"{wait} s" if wait <= MINUTE else f"{wait // MINUTE + 1} minutes"
        raise TooOften(f"The limit on {what} is {limit:,} {span}. Try again in {pause}.", wait)


def _count(window: Path, key: str) -> int:
    if not window.is_dir():
        window.mkdir(parents=True, exist_ok=True)
        for other in window.parent.iterdir():
            # The window just past may still have a request counting in it.
            if other.name.isdigit() and int(other.name) < int(window.name) - 1:
                shutil.rmtree(other, ignore_errors=True)
    with (window / sha256(key.encode()).hexdigest()).open("ab", buffering=0) as tally:
        tally.write(b".")
        return tally.tell()


def client_address(request: HttpRequest) -> str:
    """As our outermost proxy saw it. Whatever comes before that in the header is the client's."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [*filter(None, map(str.strip, forwarded)), request.META.get("REMOTE_ADDR", "")]
    try:
        address = ip_address(
            hops[-1 - settings.PROXIES] if len(hops) > settings.PROXIES else hops[-1]
        )
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):
        # One machine commonly holds a whole /64.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False)[0])
    return str(address)
