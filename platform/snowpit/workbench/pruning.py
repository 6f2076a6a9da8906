"""Runs are soon forgotten. Their files go first, and their rows once no quota looks at them."""

from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from snowpit import store
from snowpit.accounts.models import Owner, User
from snowpit.bots.models import Bot, Submission
from snowpit.bots.workspace import erase_builds
from snowpit.matches.files import delete_files
from snowpit.matches.models import UNPLAYED, Match, Seat
from snowpit.matches.quotas import DAY
from snowpit.workbench.models import Run

RUNS_KEPT = 20
BYTES_KEPT = 100 * 2**20
_ALWAYS_KEPT = 2
_BATCH = 500


def prune_runs() -> None:
    """The scheduler's chore."""
    old = Run.objects.filter(created_at__lt=timezone.now() - DAY)
    for run in _in_full(old)[:_BATCH]:
        _delete_rows(run)
        _delete_files(run)


def make_room(user: User) -> None:
    """For one more, by taking the files of their older runs."""
    stored = user.runs.filter(~Q(program__archive="") | Q(match__stored_bytes__gt=0))
    used = 0
    for count, run in enumerate(_in_full(stored).order_by("-pk"), 1):
        program = run.program
        used += max(program.size + program.build_size, program.unpacked_size)
        is_wanted = count <= _ALWAYS_KEPT or (count < RUNS_KEPT and used <= BYTES_KEPT)
        if not is_wanted and not (run.match and run.match.status in UNPLAYED):
            _forget_files(run)
            _delete_files(run)


def erase_work_of(owner: Owner) -> None:
    """For an account that is being deleted, inside that transaction."""
    for run in _in_full(Run.objects.filter(by__owner=owner)):
        _delete_rows(run)
        transaction.on_commit(partial(_delete_files, run), robust=True)
    Bot.with_practice.filter(owner=owner, is_practice=True).delete()
    owner.drafts.all().delete()


def _in_full(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.select_related("program", "match").defer("match__results")


@transaction.atomic
def _forget_files(run: Run) -> None:
    program = Submission.with_practice.filter(pk=run.program_id)
    program.update(archive="", size=0, build_size=0, unpacked_size=0)
    if run.match:
        Match.objects.filter(pk=run.match.pk).update(stored_bytes=0)
        Seat.objects.filter(match=run.match).update(record_bytes=0)


@transaction.atomic
def _delete_rows(run: Run) -> None:
    """A worker that is playing it finds its claim gone."""
    Match.objects.filter(pk=run.match_id or 0).delete()
    Submission.with_practice.filter(pk=run.program_id).delete()


def _delete_files(run: Run) -> None:
    store.delete(run.program.source_file)
    archive = run.program.archive
    if archive and not Submission.with_practice.filter(archive=archive).exists():
        erase_builds(archive)
    if run.match:
        for attempt in range(1, run.match.attempt + 1):
            delete_files(run.match, attempt)
