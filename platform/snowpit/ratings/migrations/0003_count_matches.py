"""Count the matches that each pair has won, tied and lost in the seasons that are still open."""

from collections import defaultdict
from itertools import combinations
from typing import Any

from django.db import migrations


def count_matches(apps: Any, schema_editor: Any) -> None:
    counted = apps.get_model("matches", "Match").objects.filter(
        counted=True, season__closed_at=None
    )
    tables: dict[int, dict[int, int]] = defaultdict(dict)
    seats = apps.get_model("matches", "Seat").objects.filter(match__in=counted).exclude(rating=None)
    for match, entrant, rating in seats.values_list("match", "entrant", "rating").iterator():
        tables[match][entrant] = rating

    totals: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])
    for match, games in counted.values_list("pk", "results").iterator(200):
        leads: dict[tuple[int, int], int] = defaultdict(int)
        for game in games:
            seated = sorted(
                zip(map(tables[match].__getitem__, game["seating"]), game["ranks"], strict=True)
            )
            for (first, rank), (second, other) in combinations(seated, 2):
                if first != second:
                    leads[first, second] += (rank < other) - (rank > other)
        for pair, lead in leads.items():
            totals[pair][1 - (lead > 0) + (lead < 0)] += 1

    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE ratings_headtohead SET matches_won = %s, matches_tied = %s, matches_lost = %s"
            " WHERE first_id = %s AND second_id = %s",
            [(*counts, *pair) for pair, counts in totals.items()],
        )


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_leagues"), ("matches", "0010_practice")]

    operations = [migrations.RunPython(count_matches, migrations.RunPython.noop)]
