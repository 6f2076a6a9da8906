"""Running a claimed review on a worker. It runs no upload, and so needs no sandbox."""

import traceback
from time import monotonic

from django.db import Error

from arena.replay import BadReplay, decode_replay
from arena.review import CannotReview, review_of
from snowpit.matches import shares
from snowpit.matches.playing import Checkpoint, Interrupted
from snowpit.reviews import queue
from snowpit.reviews.models import Review


def run_review(review: Review, checkpoint: Checkpoint) -> None:
    began = monotonic()
    try:
        queue.finish(review, review_of(decode_replay(review.replay), checkpoint))
    except Interrupted:
        queue.release(review)
    except (CannotReview, BadReplay) as reason:
        queue.give_up(review, str(reason))
    except Error:
        raise  # the database's, so its lease must run out
    except Exception:
        queue.fail(review, traceback.format_exc())
    shares.charge(shares.share_key(review.sponsor_id), monotonic() - began)
