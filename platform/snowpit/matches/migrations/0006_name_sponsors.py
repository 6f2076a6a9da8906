from django.apps.registry import Apps
from django.db import migrations


def name_sponsors(apps: Apps, schema_editor: object) -> None:
    """Give each unplayed match its event, or the person who asked for it."""
    unplayed = apps.get_model("matches", "Match").objects.filter(
        status__in=["queued", "running", "failed"]
    )
    for purpose, model, match, event in [
        ("tournament", "tournaments.Table", "match", "tournament"),
        ("milestone", "classes.Series", "matches", "milestone"),
    ]:
        rows = apps.get_model(model).objects.filter(**{f"{match}__in": unplayed})
        for pk, event_pk in rows.values_list(match, event):
            unplayed.filter(pk=pk).update(event=f"{purpose}/{event_pk}")
    for model, match, user in [
        ("challenges.Challenge", "match", "by"),
        ("comparisons.Pair", "new", "comparison__by"),
        ("comparisons.Pair", "old", "comparison__by"),
    ]:
        rows = apps.get_model(model).objects.filter(**{f"{match}__in": unplayed})
        for pk, user_pk in rows.values_list(match, user):
            unplayed.filter(pk=pk).update(asked_by=user_pk)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0005_sharing"),
        ("challenges", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [migrations.RunPython(name_sponsors, migrations.RunPython.noop)]
