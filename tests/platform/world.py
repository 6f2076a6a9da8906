"""A small site with something of everything on it, really played, for tests that visit it all."""

from types import SimpleNamespace

from snowpit.accounts.models import Invitation
from snowpit.accounts.services import issue_token
from snowpit.matches.models import Match
from snowpit.ratings.settling import settle_changed_seasons
from snowpit.workbench.drafts import start_from_version
from tests.platform.playing import house, judged, play_rated, queue_rated, upload
from tests.platform.reviewing import kept_review
from tests.platform.tournaments.events import held_back_and_open
from tests.platform.workbench.bench import started

MARKUP = "<img src=x onerror=alert(1)>"

# Its words are put together as it runs, so that each secret is found in one place only.
TALKER = f"""\
import json, sys  # SECRET-SOURCE
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        print("SECRET" + "-LOG {MARKUP}", file=sys.stderr, flush=True)
        answer = {{"id": turn["id"], "move": turn["legal"][-1], "note": "SECRET" + "-NOTE"}}
        print(json.dumps(answer), flush=True)
"""


def build_world(worker, ladder, owner):
    ladder.description = MARKUP
    ladder.save()
    rejected = upload(owner, ladder, MARKUP, "words", f"SECRET-FILE {MARKUP}.docx")
    rejected.reason = f"SECRET-REASON {MARKUP}"
    rejected.save()
    submission = judged(worker, owner, ladder, MARKUP, TALKER)
    match = play_rated(worker, ladder, submission, house(ladder, "greedy"), deals=2)
    tournaments = held_back_and_open(worker, submission, MARKUP)
    draft = start_from_version(owner, submission)
    run = started(owner, ladder, TALKER, draft=draft)
    worker.play_waiting_matches()
    settle_changed_seasons()
    trial = Match.objects.get(purpose="trial", seats__submission=submission)
    for each in (match, trial, tournaments["table"].match):
        kept_review(each, 0, owner)
    issue_token(owner, f"SECRET-TOKEN {MARKUP}")
    return SimpleNamespace(
        **tournaments,
        ladder=ladder,
        owner=owner.owner,
        bot=submission.bot,
        submission=submission,
        rejected=rejected,
        match=match,
        draft=draft,
        run=run,
        trial=trial,
        queued=queue_rated(ladder, submission, house(ladder, "random")),
        token=owner.tokens.get(),
        invitation=Invitation.objects.create(note=f"SECRET-INVITATION {MARKUP}"),
    )
