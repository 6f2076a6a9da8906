"""A stored match gets the stand-in of the season that queued it, or the one that it seats."""

from typing import Any

from django.db import migrations


def name_stand_ins(apps: Any, editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects
    for season in apps.get_model("ladders", "Season").objects.order_by("number"):
        since = {"created_at__gte": season.opened_at} if season.number > 1 else {}
        matches.filter(ladder=season.ladder_id, **since).update(stand_in=season.anchor)
    submissions = apps.get_model("bots", "Submission").objects
    for greedy in submissions.filter(language="house", digest__startswith="house:greedy@"):
        seating = matches.filter(seats__submission=greedy)
        seating.exclude(stand_in=greedy.digest).update(stand_in=greedy.digest)


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_house_versions")]
    operations = [migrations.RunPython(name_stand_ins, migrations.RunPython.noop)]
