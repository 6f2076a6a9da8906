"""A list of matches is read from an index, in order, however long the site's history is."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


def plan_of_listing(client, query):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(f"/api/v1/matches/{query}").status_code == 200
    (listing,) = [each["sql"] for each in queries if 'FROM "matches_match"' in each["sql"]]
    return [row[-1] for row in connection.cursor().execute(f"EXPLAIN QUERY PLAN {listing}")]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by its statistics")
@pytest.mark.parametrize(
    ("query", "way"),
    [
        ("", "SCAN matches_match"),
        ("?ladder=duel&status=finished", "match_by_ladder"),
        ("?purpose=challenge", "match_unrated"),
    ],
)
def test_sqlite_does_not_sort_every_match_to_list_a_few(api, ladder, ada, query, way):
    for reader in (None, ada):
        plan = plan_of_listing(api(reader), query)
        assert any(way in step for step in plan), plan
        assert not any("TEMP B-TREE FOR ORDER BY" in step for step in plan), plan
