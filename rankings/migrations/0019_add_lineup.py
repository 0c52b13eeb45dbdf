import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0018_check_standings_by_statement"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lineup",
            fields=[
                (
                    "edition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="lineup",
                        serialize=False,
                        to="rankings.edition",
                    ),
                ),
                ("entity_ids", models.BinaryField()),
                ("indexes", models.BinaryField()),
                ("ranks", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
