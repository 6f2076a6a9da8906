from django.apps.registry import Apps
from django.db import migrations


def record_what_is_known(apps: Apps, schema_editor: object) -> None:
    """Present members have always been. One who was marked on a team's bot was in it by then."""
    spell, owner = apps.get_model("teams", "Spell"), apps.get_model("accounts", "Owner")
    members = owner.objects.filter(kind="team", members__isnull=False)
    left_at = dict.fromkeys(members.values_list("pk", "members__owner"))
    extensions = apps.get_model("classes", "Extension").objects
    extended = {(each.milestone_id, each.member_id): each.deadline for each in extensions.all()}
    marks = apps.get_model("classes", "Mark").objects
    for team, person, milestone, member, deadline in marks.filter(
        test__submission__bot__owner__kind="team"
    ).values_list(
        *("test__submission__bot__owner", "member__user__owner"),
        *("milestone", "member", "milestone__deadline"),
    ):
        marked_at = max(deadline, extended.get((milestone, member), deadline))
        if known := left_at.setdefault((team, person), marked_at):
            left_at[team, person] = max(known, marked_at)
    spell.objects.bulk_create(
        spell(team_id=team, person_id=person, left_at=at) for (team, person), at in left_at.items()
    )


class Migration(migrations.Migration):
    dependencies = [("teams", "0002_spell"), ("classes", "0001_initial")]

    operations = [migrations.RunPython(record_what_is_known, migrations.RunPython.noop)]
