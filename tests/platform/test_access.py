"""Who gets what at every URL. The table is in `addresses.py`."""

import re
import zipfile
from collections import defaultdict
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from tests.platform.addresses import READERS, ROWS, SIGN_IN
from tests.platform.competitions.addresses import ROWS as PRIVATE_ROWS
from tests.platform.world import MARKUP, build_world
from tests.sittings import seated


def views(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern
        elif pattern.namespace != "admin":
            yield from views(pattern.url_patterns)


def test_every_url_has_a_row():
    paths = [re.sub(r"\?.*", "", row.request.split()[1]) for row in [*ROWS, *PRIVATE_ROWS]]
    paths = [path.replace("{sitting.pk}", "00000000-0000-0000-0000-000000000000") for path in paths]
    found = [resolve(re.sub(r"\{.*?\}", "1", path)) for path in paths]
    covered = {(match.url_name, match.func) for match in found}
    patterns = views(get_resolver().url_patterns)
    assert [str(p.pattern) for p in patterns if (p.name, p.callback) not in covered] == []


def text_of(response):
    body = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        with zipfile.ZipFile(BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace")


def visit(user, method, path, data):
    """In a browser of its own, and undone afterwards, so that no row affects another."""
    with transaction.atomic():
        client = Client()
        if user:
            client.force_login(user)
        response = getattr(client, method.lower())(path, data)
        text = text_of(response)
        transaction.set_rollback(True)
    to_sign_in = response.get("Location", "").startswith("/accounts/login/")
    return SIGN_IN if to_sign_in else response.status_code, response, text


@pytest.mark.slow
def test_each_reader_gets_what_the_table_says_and_no_secret(worker, ladder, ada, bob, staff):
    world = build_world(worker, ladder, ada)
    world.sitting = seated("melding-snow")
    wrong, learnt = {}, defaultdict(set)
    for row in ROWS:
        method, path = row.request.format(**vars(world)).split()
        answers = []
        for reader, user in zip(READERS, [None, bob, ada, staff], strict=True):
            status, response, text = visit(user, method, path, row.data)
            answers.append(status)
            learnt[reader].update(re.findall(r"SECRET-([A-Z]+)", text))
            assert world.queued.seed not in text, (reader, path)
            assert "default-src 'self'" in response["Content-Security-Policy"], path
            if response.get("Content-Type", "").startswith("text/html"):
                assert MARKUP not in text, (reader, path)
        if tuple(answers) != row.answers:
            wrong[row.request] = answers

    assert wrong == {}
    of_the_bot = {"SOURCE", "LOG", "NOTE", "REASON", "FILE"}
    assert learnt == {
        "visitor": set(),
        "other": set(),
        "owner": of_the_bot | {"TOKEN"},
        "staff": of_the_bot | {"INVITATION"},
    }


def test_the_admin_turns_away_all_but_staff_at_every_list(client, ada):
    [admin] = [p for p in get_resolver().url_patterns if getattr(p, "namespace", "") == "admin"]
    lists = [str(p.pattern) for p in admin.url_patterns if isinstance(p, URLResolver)]
    client.force_login(ada)
    assert lists
    for path in ["", *lists]:
        assert client.get(f"/admin/{path}")["Location"].startswith("/admin/login/")


def test_no_change_is_accepted_from_a_browser_without_its_csrf_token(staff):
    client = Client(enforce_csrf_checks=True)
    client.force_login(staff)
    names = defaultdict(
        lambda: SimpleNamespace(pk=1, match=SimpleNamespace(pk=1)), sitting=seated("melding-snow")
    )
    for row in [*ROWS, *PRIVATE_ROWS]:
        if not row.request.startswith("GET"):
            method, path = row.request.format_map(names).split()
            assert client.generic(method, path).status_code == 403, path
