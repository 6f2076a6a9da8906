"""Who sees which review: whoever may see its game, unless an organiser has turned reviews off."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from arena.review import CannotReview, Move, check_has_master, costliest
from snowpit.accounts.models import Reader
from snowpit.bots.models import Submission
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match
from snowpit.matches.selectors import visible_matches
from snowpit.operations.selectors import live_workers, offered_masters
from snowpit.reviews.models import ALLOWED, PENDING, Review

RECENT_REVIEWS = 24
MOVES_LISTED = 8


@dataclass(frozen=True)
class CostlyMove:
    match: int
    index: int
    deal: int
    move: Move


@dataclass(frozen=True)
class Costliest:
    """Of one version of a bot, over its latest reviewed games."""

    games: int
    mean_loss: float
    """In a game."""
    moves: list[CostlyMove]
    pending: int


def visible_reviews(reader: Reader) -> QuerySet[Review]:
    in_sight = Exists(visible_matches(reader).filter(pk=OuterRef("match")))
    return Review.objects.filter(in_sight, ALLOWED)


def review_of_game(reader: Reader, match: Match, index: int) -> Review | None:
    return visible_reviews(reader).filter(match=match, index=index).first()


def why_never(ladder: Ladder | None, game: str, rules: int) -> str | None:
    """Why such games have no reviews, whatever the workers can do."""
    if ladder and (ladder.reviews_off or (ladder.competition and ladder.competition.reviews_off)):
        return f"The organisers of {ladder} have turned reviews off."
    try:
        check_has_master(game, rules)
    except CannotReview as reason:
        return str(reason)
    return None


def why_not_now(game: str) -> str | None:
    """With no worker up, a review waits for one."""
    if game in offered_masters() or not live_workers().exists():
        return None
    return "No worker of this site has this game's master compiled, and a review needs it."


def progress_of(review: Review) -> str:
    """A sentence, for one that is pending."""
    if review.status == Review.Status.RUNNING:
        return "The master is weighing each move, which takes a few seconds."
    if review.match.game not in offered_masters():
        return "No worker that has this game's master is running. The review keeps its place."
    return "The review is waiting for a worker."


def reviews_of_version(reader: Reader, submission: int) -> QuerySet[Review]:
    """Of its rated games."""
    seated = Submission.objects.filter(pk=submission).values("seats__match")
    return visible_reviews(reader).filter(match__in=seated, match__counted=True)


def costliest_moves(reader: Reader, submission: Submission) -> Costliest:
    reviews = reviews_of_version(reader, submission.pk)
    finished = reviews.filter(status=Review.Status.FINISHED).defer("packed_replay")
    latest = list(finished.select_related("match").order_by("-match", "index")[:RECENT_REVIEWS])
    own = submission.seats.filter(match__in=[0, *(review.match_id for review in latest)])
    entrants = set(own.values_list("match", "entrant"))

    found, seats_taken = [], 0
    for review in latest:
        game, findings = review.match.results[review.index], review.findings
        assert findings
        seats = [s for s, each in enumerate(game["seating"]) if (review.match_id, each) in entrants]
        seats_taken += len(seats)
        mistakes = costliest((move for move in findings.moves if move.seat in seats), most=None)
        found += [
            CostlyMove(review.match_id, review.index, game["deal"], move) for move in mistakes
        ]
    return Costliest(
        games=len(latest),
        mean_loss=sum(each.move.loss for each in found) / max(1, seats_taken),
        moves=sorted(found, key=lambda each: -each.move.loss)[:MOVES_LISTED],
        pending=reviews.filter(status__in=PENDING).count(),
    )
