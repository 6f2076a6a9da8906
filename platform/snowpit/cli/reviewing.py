"""Reviews a replay for a command, with a bar to show how far it has got."""

from arena.replay import Replay
from arena.review import CannotReview, Review, count_decisions, review_of
from snowpit.cli.exits import bad
from snowpit.cli.progress import progress_bar


def review_or_exit(replay: Replay) -> Review:
    try:
        with progress_bar(count_decisions(replay), "moves") as advance:
            return review_of(replay, advance)
    except CannotReview as reason:
        bad(reason)
