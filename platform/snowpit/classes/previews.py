"""Keeps a file that an organiser has sent while they look at its preview."""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.core.files.storage import default_storage
from django.utils import timezone

from snowpit import store
from snowpit.accounts.models import User
from snowpit.errors import Refused, Unavailable

KEPT = timedelta(hours=6)
_FOLDER = "previews"


def keep(user: User, kind: str, content: bytes) -> str:
    """In place of their last of that kind, so that nobody can fill the store. Gives its digest."""
    try:
        store.put(f"{_FOLDER}/{user.pk}-{kind}", content)
    except store.StoreError:
        raise Unavailable("The site cannot store files just now. Try again soon.") from None
    return sha256(content).hexdigest()


def kept(user: User, kind: str, digest: str) -> bytes:
    with suppress(FileNotFoundError):
        if sha256(content := store.get(f"{_FOLDER}/{user.pk}-{kind}")).hexdigest() == digest:
            return content
    raise Refused("That preview is too old, or you have made a later one. Choose the file again.")


def forget_old_previews() -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(_FOLDER)[1]:
            if default_storage.get_modified_time(f"{_FOLDER}/{name}") < timezone.now() - KEPT:
                store.delete(f"{_FOLDER}/{name}")
