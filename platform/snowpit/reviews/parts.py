"""What the two templates need, whether they are drawn in a page or for a poll."""

from typing import Any

import msgspec

from arena.games import NoSuchGame
from snowpit.accounts.models import Reader
from snowpit.bots.models import Submission
from snowpit.matches.models import Match
from snowpit.reviews import selectors
from snowpit.reviews.services import RECENT_GAMES


def game_part(reader: Reader, match: Match, index: int) -> dict[str, Any]:
    review = selectors.review_of_game(reader, match, index)
    part = {"match": match, "index": index, "review": review, "live": False}
    if review and review.is_pending:
        return part | {"live": True, "progress": selectors.progress_of(review)}
    if review and (findings := review.findings):
        return part | {"findings": msgspec.to_builtins(findings)}
    never = selectors.why_never(match.ladder, match.game, match.rules)
    return part | {"obstacle": never or selectors.why_not_now(match.game)}


def version_part(reader: Reader, submission: Submission) -> dict[str, Any]:
    ladder = submission.bot.ladder
    try:
        never = selectors.why_never(ladder, ladder.game, ladder.game_rules.rules)
    except NoSuchGame as error:
        never = str(error)
    costliest = selectors.costliest_moves(reader, submission)
    return {
        "submission": submission,
        "costliest": costliest,
        "obstacle": never or selectors.why_not_now(ladder.game),
        "recent_games": RECENT_GAMES,
        "live": costliest.pending > 0,
    }
