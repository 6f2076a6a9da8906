"""Who gets what in a private competition. The table is in `addresses.py`."""

import json
import re
from collections import defaultdict

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from snowpit.accounts.services import create_user
from snowpit.challenges.services import challenge
from snowpit.classes.runner import MilestoneRunner
from snowpit.comparisons.services import compare, stop
from snowpit.competitions.models import Competition
from snowpit.competitions.services import found
from snowpit.teams.services import create_team, invite
from tests.platform import addresses as public
from tests.platform.competitions.addresses import READERS, ROWS
from tests.platform.competitions.classroom import admitted, furnish, set_milestone
from tests.platform.test_access import text_of
from tests.platform.world import MARKUP, build_world
from tests.sittings import seated


@pytest.fixture
def world(worker, ladder, ada, bob, teacher):
    world = furnish(build_world(worker, ladder, ada), teacher, ada, MARKUP)
    world.competition.members.create(user=bob)
    world.outsider = create_user("outsider", None)
    found(Competition(slug="other", title="Other"), world.outsider)
    return world


def signed_in(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def visit(client, row, world):
    """Undone afterwards, so that no row affects another."""
    method, path = row.request.format(**vars(world)).split()
    with transaction.atomic():
        if method in ("GET", "POST"):
            response = getattr(client, method.lower())(path, row.data)
        else:
            response = client.generic(method, path, json.dumps(row.data), "application/json")
        text = text_of(response)
        transaction.set_rollback(True)
    client.cookies.pop("messages", None)
    to_sign_in = response.get("Location", "").startswith("/accounts/login/")
    return public.SIGN_IN if to_sign_in else response.status_code, response, text


@pytest.mark.slow
def test_each_reader_gets_what_the_table_says_and_no_secret(world, ada, bob, teacher):
    clients = list(map(signed_in, [None, world.outsider, bob, ada, teacher]))
    wrong, learnt = {}, defaultdict(set)
    for row in ROWS:
        answers = []
        for reader, client in zip(READERS, clients, strict=True):
            status, response, text = visit(client, row, world)
            answers.append(status)
            if "/welcome/" not in row.request:
                learnt[reader].update(re.findall(r"SECRET-([A-Z]+)", text))
            if world.competition.code in text:
                learnt[reader].add("CODE")
            if response.get("Content-Type", "").startswith("text/html"):
                assert MARKUP not in text, (reader, row.request)
        if tuple(answers) != row.answers:
            wrong[row.request] = answers

    assert wrong == {}
    of_the_bot = {"SOURCE", "LOG", "NOTE", "REASON", "FILE"}
    assert learnt == {
        "visitor": set(),
        "outsider": set(),
        "member": set(),
        "owner": of_the_bot,
        "organiser": of_the_bot | {"PUPIL", "CODE"},
    }


@pytest.mark.slow
def test_no_page_or_route_of_the_site_shows_an_outsider_anything_of_it(world):
    world.sitting = seated("melding-snow")
    client = signed_in(world.outsider)
    for row in [*public.ROWS, *ROWS]:
        if not re.search("logout|/welcome/|/manual/|/schema/", row.request):
            status, _, text = visit(client, row, world)
            # The ladder, its bots, its tournaments and the competition all carry the markup.
            assert not re.search("onerror|Duel|SECRET-", text), row.request
            if re.search(r"/duel/|\{(bot|match|submission|cup|coming|owner)\.pk", row.request):
                assert status == 404, row.request


@pytest.mark.slow
def test_query_counts_do_not_grow_with_rows(world, ladder, ada, teacher):
    def counts():
        found = {}
        for row in ROWS:
            if row.request.startswith("GET") and 200 in row.answers:
                with CaptureQueriesContext(connection) as queries:
                    visit(as_owner if row.answers[3] == 200 else as_teacher, row, world)
                found[row.request] = len(queries)
        return found

    def grow(name):
        user = create_user(name, None)
        world.competition.members.create(user=user)
        rival = admitted(user, ladder, source=f"# {name[-1]}")
        invite(create_team(ada, f"team {name}"), name)
        set_milestone(ladder)
        MilestoneRunner.advance_all()
        return rival

    as_owner, as_teacher = signed_in(ada), signed_in(teacher)
    grow("first1")
    before = counts()
    challenge(ada, world.bot, [grow("second1").bot], [], 1)
    invite(world.team, "second1")
    stop(world.comparison)
    compare(ada, world.submission, world.older)
    assert {path: (before[path], n) for path, n in counts().items() if n > before[path]} == {}
