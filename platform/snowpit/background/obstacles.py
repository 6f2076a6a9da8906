"""What keeps a worker from finishing any match. It claims none until that has passed."""

from django.conf import settings

from snowpit import disk, store
from snowpit.bots import cache

STORE_FAILS = "The file store is not taking files."
_PROBE = "probe"


def is_obstacle(error: Exception) -> bool:
    """Whether any other match would have met this error too."""
    return isinstance(error, store.StoreError) or disk.is_for_lack_of_room(error)


def find_obstacle(*, try_store: bool) -> str:
    """A sentence for the status page, or nothing. Built bots give up their room first."""
    if disk.has_less_than(disk.RESERVE_MB, settings.DATA):
        cache.trim(0)
    if full := disk.full_disk():
        return full
    if try_store:
        try:
            store.put(_PROBE, b"Can files be stored?")
        except store.StoreError:
            return STORE_FAILS
        store.delete(_PROBE)
    return ""
