from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0003_reviews_off"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ladder",
            name="variant",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
