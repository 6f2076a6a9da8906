from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def cancel_unwanted(apps: Apps, schema_editor: object) -> None:
    """Matches that were set aside, and whose series or bot has since ended without them."""
    set_aside = apps.get_model("matches", "Match").objects.filter(status="failed")
    pairs = apps.get_model("comparisons", "Pair").objects
    in_a_series = apps.get_model("classes", "Series").matches.through.objects
    in_a_pair = Q(pk__in=pairs.values("new")) | Q(pk__in=pairs.values("old"))
    for unwanted in (
        set_aside.filter(~in_a_pair, purpose="comparison"),
        set_aside.filter(purpose="milestone").exclude(pk__in=in_a_series.values("match")),
        set_aside.filter(
            purpose__in=["trial", "ladder"], seats__submission__status__in=["retired", "suspended"]
        ),
    ):
        unwanted.update(status="cancelled")


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_unrated_index"),
        ("classes", "0001_initial"),
        ("comparisons", "0001_initial"),
    ]

    operations = [migrations.RunPython(cancel_unwanted, migrations.RunPython.noop)]
