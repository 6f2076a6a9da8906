from snowpit.bots.models import Submission
from snowpit.matches.models import Match
from snowpit.matches.waits import Wait, wait_for_any
from snowpit.operations.selectors import live_workers


def wait_for_first_games(submission: Submission) -> Wait | None:
    first = [Match.Purpose.TRIAL, Match.Purpose.LADDER]
    wait = wait_for_any(Match.objects.filter(seats__submission=submission, purpose__in=first))
    if wait is None and submission.status == Submission.Status.ACTIVE:
        return None if live_workers().exists() else Wait("No worker is running just now.")
    return wait
