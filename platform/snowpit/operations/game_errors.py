"""Telling staff, and a ladder's organisers, where its game has failed."""

from datetime import timedelta
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from arena.game_errors import GameError
from snowpit.operations.models import Flag

SHOWN_FOR = timedelta(days=7)
_KEY = "game/"


def report_game_error(ladder_id: int, error: GameError, occasion: str) -> None:
    """One flag for each line of the game's that fails, with the latest account of it."""
    place = sha256(error.place.encode()).hexdigest()[:16]
    text = f"{occasion}: {error}".replace("\0", "")
    Flag.objects.update_or_create(
        key=f"{_KEY}{ladder_id}/{place}",
        defaults={
            "ladder_id": ladder_id,
            "text": text,
            "reviewed": False,
            "raised_at": timezone.now(),
        },
    )


def recent_game_errors(ladder_id: int) -> QuerySet[Flag]:
    """They give away seeds and the game's source, so they are only for those who run the ladder."""
    flags = Flag.objects.filter(ladder=ladder_id, key__startswith=_KEY, reviewed=False)
    return flags.filter(raised_at__gt=timezone.now() - SHOWN_FOR).order_by("-raised_at")[:5]
