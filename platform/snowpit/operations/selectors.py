from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from snowpit.operations.models import LanguageOffer, Worker


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=Now() - timedelta(seconds=settings.LEASE_SECONDS))


def _best_equipped() -> Worker | None:
    return max(live_workers(), key=lambda worker: len(worker.languages), default=None)


def offered_languages() -> dict[str, LanguageOffer]:
    """The best-equipped worker's languages, so any table can be played. Empty with no worker."""
    worker = _best_equipped()
    return worker.languages if worker else {}


def working_languages() -> set[str]:
    """The same, less any that has broken there. An upload in that is taken, and waits."""
    each = (worker.languages.keys() - worker.withdrawn for worker in live_workers())
    return max(each, key=len, default=set())


def offered_masters() -> set[str]:
    """The games whose master some worker has compiled."""
    return {game for games in live_workers().values_list("masters", flat=True) for game in games}


def why_no_uploads() -> str | None:
    """Why the workers can run no upload, or None. With no worker up, an upload waits for one."""
    worker = _best_equipped()
    return worker.problem if worker and not worker.languages else None
