import gzip

import msgspec

from arena.replay import decode_replay
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.matches.files import read_replays
from snowpit.matches.models import Match
from tests.reviews import REVIEWED, made_up_review


def reviewed_ladder():
    ladder = Ladder(slug="duel", title="Duel", game=REVIEWED, variant="standard", players=2)
    save_ladder(ladder)
    return ladder


def kept_review(match, index, asker, losses=None):
    """A finished review with the given losses, by seat, which needs no master."""
    replay = read_replays(Match.objects.get(pk=match.pk))[index]
    findings = made_up_review(decode_replay(replay), losses or {0: [0.2], 1: [0.1]})
    return match.reviews.create(
        index=index,
        sponsor=asker.owner,
        status="finished",
        packed_replay=gzip.compress(replay),
        packed_findings=gzip.compress(msgspec.json.encode(findings)),
    )
