"""The scheduler: queues matches, sweeps up after dead workers, and settles the ratings.

It is a process of its own, since Celery's beat would queue these behind busy workers. Running two
is harmless.
"""

import signal
import time
from datetime import timedelta
from threading import Event, Thread

from django.db.models.functions import Now

from snowpit.background.loops import repeat
from snowpit.classes.previews import forget_old_previews
from snowpit.classes.runner import MilestoneRunner
from snowpit.classes.telling import remind_of_milestones, tell_of_marks
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.matches import queue
from snowpit.matches.files import clear_cancelled
from snowpit.matches.masters import follow_the_workers
from snowpit.matches.pruning import prune
from snowpit.matches.scheduling import fill_queue
from snowpit.matches.shares import forget_old_shares
from snowpit.notices.mailing import mail_notices
from snowpit.notices.services import forget_old_notices
from snowpit.operations.broker import wake_workers
from snowpit.operations.models import Worker
from snowpit.operations.selectors import live_workers
from snowpit.pages.sending_once import forget_old_forms
from snowpit.profile.erasing import finish_erasing
from snowpit.ratings.settling import settle_changed_seasons
from snowpit.reviews import queue as review_queue
from snowpit.similarity.runner import ReportRunner
from snowpit.tournaments.runner import TournamentRunner
from snowpit.tournaments.telling import remind_of_tournaments
from snowpit.workbench.pruning import prune_runs

BUSY_PAUSE = 0.25
IDLE_PAUSE = 2.0


def dispatch() -> float:
    queue.free_expired_leases()
    review_queue.free_expired_leases()
    fill_queue()
    running = queue.busy_workers() + review_queue.busy_workers()
    waiting = queue.count_waiting() + review_queue.count_waiting()
    if waiting:
        # A busy worker looks for more by itself, so waking it would only pile up messages.
        wake_workers(min(waiting, live_workers().exclude(name__in=running).count()))
    return BUSY_PAUSE if running or waiting else IDLE_PAUSE


def settle_ratings() -> float:
    began = time.monotonic()
    settle_changed_seasons()
    # However large the ladders grow, fitting takes at most a tenth of a core.
    return max(2.0, 9 * (time.monotonic() - began))


def keep_house() -> float:
    clear_cancelled()
    prune()
    prune_runs()
    review_queue.drop_unclaimed()
    forget_old_shares()
    forget_old_forms()
    forget_old_notices()
    forget_old_previews()
    finish_erasing()
    Worker.objects.filter(seen_at__lt=Now() - timedelta(hours=1)).delete()
    return 30


def tell_people() -> float:
    remind_of_milestones()
    remind_of_tournaments()
    tell_of_marks()
    return 20


def serve_as_scheduler() -> None:
    """Until SIGTERM or SIGINT."""
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    chores = [
        dispatch,
        TournamentRunner.advance_all,
        MilestoneRunner.advance_all,
        ComparisonRunner.advance_all,
        settle_ratings,
        follow_the_workers,
        keep_house,
        tell_people,
        mail_notices,
        ReportRunner().advance,
    ]
    threads = [Thread(target=repeat, args=(chore, stop)) for chore in chores]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
