from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rankings", "0019_add_lineup")]

    operations = [
        migrations.AlterField(
            model_name="edition",
            name="status",
            field=models.CharField(
                choices=[
                    ("live", "Live"),
                    ("replaced", "Replaced"),
                    ("unseen", "Unseen"),
                    ("published", "Published"),
                    ("corrected", "Corrected"),
                    ("withdrawn", "Withdrawn"),
                ],
                max_length=10,
            ),
        ),
    ]
