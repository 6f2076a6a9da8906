"""What an unfinished match is waiting for, and about how long. It names no other match or owner."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from django.db.models import QuerySet
from django.utils import timezone

from snowpit.matches import order, queue
from snowpit.matches.models import Match
from snowpit.matches.order import Rank, Ticket
from snowpit.matches.stints import FIRST_LOOK_SECONDS, TURN_SECONDS
from snowpit.operations.models import abilities
from snowpit.operations.selectors import live_workers

_UNKNOWN_GAME_SECONDS = 0.5
_NOUNS = {"trial": "trial", "challenge": "challenge", "practice": "practice run"}
_SIZE = ("purpose", "deals", "players", "most_games", "games_done", "seconds")


@dataclass(frozen=True)
class Wait:
    reason: str
    seconds: float | None = None
    """Until it gets a worker or, if it has one, until it ends."""


def wait_for_any(matches: QuerySet[Match]) -> Wait | None:
    """For whichever of them is furthest on."""
    unfinished = matches.filter(status__in=[Match.Status.RUNNING, Match.Status.QUEUED])
    first = unfinished.defer("results").order_by("-status", "priority", "due_at", "pk").first()
    return wait_for(first) if first else None


def wait_for(match: Match) -> Wait | None:
    if match.status == Match.Status.RUNNING:
        done = f", and has had {match.games_done} of its {match.planned_games} games"
        return Wait(
            f"{_subject(match)} is being played{done if match.games_done else ''}.", _left(match)
        )
    if match.status != Match.Status.QUEUED:
        return None
    reports = live_workers().values_list("languages", "masters", "add_ons")
    offers = [abilities(*report) for report in reports]
    if not (workers := sum(set(match.languages) <= offer for offer in offers)):
        able = " that can play this match" if offers else ""
        return Wait(f"No worker{able} is running just now. It keeps its place in the queue.")
    if (delay := match.due_at - timezone.now()) > timedelta(days=1):
        return Wait("Its tournament is paused.")
    if match.failures and delay > timedelta(0):
        reason = "An error of ours stopped the match, which is no bot's loss. It will be retried."
        return Wait(reason, delay.total_seconds())
    if match.purpose == Match.Purpose.PRACTICE and queue.awaits_its_turn(match):
        return Wait("The run is waiting for your last one to end.")
    return _in_the_queue(match, workers)


def why_set_aside(matches: QuerySet[Match]) -> str | None:
    """If any of them is."""
    if not (causes := set(matches.filter(status=Match.Status.FAILED).values_list("game_failed"))):
        return None
    cause = (
        "The game itself keeps failing" if (True,) in causes else "An error of ours stopped play"
    )
    return f"{cause}, which is no bot's loss. Staff can see why, and it waits until that is mended."


def _in_the_queue(match: Match, workers: int) -> Wait:
    own = Ticket.of(match)
    others = queue.waiting().exclude(pk=match.pk)
    earlier, later = others.filter(due_at__lte=match.due_at), others.filter(due_at__gt=match.due_at)
    ranked = order.in_order([*order.tickets(earlier), own, *order.tickets(later)])
    ahead = list(takewhile(lambda pair: pair[1] is not own, ranked))
    rank = ranked[len(ahead)][0]
    sizes = Match.objects.only(*_SIZE).in_bulk([ticket.pk for _, ticket in ahead])
    running = list(Match.objects.filter(status=Match.Status.RUNNING).only(*_SIZE))

    seconds = _work_ahead(own, rank, ahead, sizes) / workers
    if len(running) >= workers:
        patience = FIRST_LOOK_SECONDS if rank.is_urgent else TURN_SECONDS
        seconds += min(min(_left(each), max(patience, _a_game(each))) for each in running)
    if ahead:
        reason = f"is behind {_in_words(Counter(each.purpose for each in sizes.values()))}"
    else:
        reason = "is next in line for a worker"
    if match.games_done:
        reason = f"has had {match.games_done} of its {match.planned_games} games, and {reason}"
    heavy = ahead and not match.event and rank.used >= order.LIGHT_USE_SECONDS
    why = " Owners who have used the workers less lately go first." if heavy else ""
    return Wait(f"{_subject(match)} {reason}.{why}", seconds)


def _work_ahead(
    own: Ticket, rank: Rank, ahead: list[tuple[Rank, Ticket]], sizes: dict[int, Match]
) -> float:
    """Another sponsor goes first only until it has had as much time as this one."""
    work: dict[str, float] = defaultdict(float)
    for other, ticket in ahead:
        left = _left(sizes[ticket.pk]) if ticket.pk in sizes else 0
        if ticket.share == own.share:
            work[own.share] += left if ticket.priority < own.priority else min(left, TURN_SECONDS)
        else:
            lead = order.LIGHT_USE_SECONDS if other.is_urgent else rank.used - other.used
            work[ticket.share] = min(work[ticket.share] + left, max(lead, TURN_SECONDS))
    return sum(work.values())


def _subject(match: Match) -> str:
    return {"trial": "The trial", "practice": "The run"}.get(match.purpose, "The match")


def _a_game(match: Match) -> float:
    return match.seconds / match.planned_games or _UNKNOWN_GAME_SECONDS


def _left(match: Match) -> float:
    return _a_game(match) * max(1, match.planned_games - match.games_done)


def _in_words(purposes: Counter[str]) -> str:
    parts = []
    for purpose, count in purposes.most_common():
        noun = _NOUNS.get(purpose, f"{purpose} match")
        plural = "" if count == 1 else "es" if noun.endswith("match") else "s"
        parts.append(f"{count:,} {noun}{plural}")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
