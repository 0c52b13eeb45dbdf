import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models

# A screened review that is shown was released or restored, and is not to be flagged.
APPROVE_RELEASED_REVIEWS = """
    INSERT INTO rankings_flag (review_id, approved_rating)
    SELECT review.id, rating
    FROM rankings_screening JOIN rankings_review AS review ON review.id = review_id
    WHERE status = 'visible' AND review.user_id IS NOT NULL
"""


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0002_cancel_methodologies"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "review",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="flag",
                        serialize=False,
                        to="rankings.review",
                    ),
                ),
                ("approved_rating", models.PositiveSmallIntegerField(null=True)),
            ],
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                django.db.models.functions.comparison.Coalesce("edited_at", "written_at"),
                condition=models.Q(("user__isnull", False)),
                name="review_by_last_change",
            ),
        ),
        migrations.AddIndex(
            model_name="flag",
            index=models.Index(
                condition=models.Q(("approved_rating", None)),
                fields=["review"],
                name="flag_is_open",
            ),
        ),
        migrations.RunSQL(APPROVE_RELEASED_REVIEWS, migrations.RunSQL.noop),
    ]
