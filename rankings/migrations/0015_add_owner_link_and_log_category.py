from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0014_record_change_of_year_start"),
    ]

    operations = [
        migrations.AddField(
            model_name="staffaction",
            name="category",
            field=models.CharField(blank=True, db_default="", max_length=100),
        ),
        migrations.CreateModel(
            name="OwnerLink",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_owner_link")
                ],
            },
        ),
    ]
