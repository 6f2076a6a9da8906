"""No page, and no list of the API, asks the database more often because it has more rows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from snowpit.accounts.models import Invitation
from snowpit.accounts.services import create_user, issue_token
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import save_ladder
from snowpit.ratings.settling import settle_changed_seasons
from tests.platform.addresses import ROWS
from tests.platform.playing import LAST_MOVE, house, judged, play_rated, upload
from tests.platform.world import build_world
from tests.sittings import seated


def query_counts(client, world):
    counts = {}
    for row in ROWS:
        method, path = row.request.format(**vars(world)).split()
        if method == "GET":
            with CaptureQueriesContext(connection) as queries:
                client.get(path).getvalue()
            counts[path] = len(queries)
    return counts


@pytest.mark.slow
def test_query_counts_do_not_grow_with_rows(client, worker, ladder, staff):
    world = build_world(worker, ladder, staff)
    world.sitting = seated("melding-snow")
    client.force_login(staff)
    before = query_counts(client, world)

    for number in range(2):
        rival = judged(worker, create_user(f"rival{number}", None), ladder)
        play_rated(worker, ladder, world.submission, rival)
        own = judged(worker, staff, ladder, f"own{number}", f"{LAST_MOVE}# {number}\n")
        play_rated(worker, ladder, own, house(ladder, "random"))
        upload(staff, ladder, world.bot.name, "words", "essay.docx")
        save_ladder(Ladder(slug=f"more{number}", title="More", game="avalanche", players=3))
        issue_token(staff, "another")
        Invitation.objects.create(note="another")
    settle_changed_seasons()

    after = query_counts(client, world)
    assert {path: (before[path], n) for path, n in after.items() if n > before[path]} == {}
