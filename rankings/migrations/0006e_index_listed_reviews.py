"""Apart from the next migration, where these indexes would do what `0006b` describes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rankings", "0006d_add_aliases")]

    operations = [
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(
                    ("user__isnull", False), ("text__gt", ""), ("title__gt", ""), _connector="OR"
                ),
                fields=[
                    "entity",
                    "written_at",
                    "id",
                    "status",
                    "rating",
                    "helpful_votes",
                    "relation",
                    "drive",
                ],
                name="review_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("text__gt", "")), fields=["written_at"], name="review_with_text"
            ),
        ),
    ]
