from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0003_worker_masters"),
    ]

    operations = [
        migrations.AddField(
            model_name="worker",
            name="add_ons",
            field=models.JSONField(default=list, help_text="The games that it has beside ours."),
        ),
    ]
