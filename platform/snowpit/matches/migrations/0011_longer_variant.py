from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0010_practice"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="variant",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
