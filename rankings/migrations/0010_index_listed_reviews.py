from django.db import migrations, models

EMPTY = models.Func(template="''", output_field=models.TextField())
LISTED = models.Q(
    ("user__isnull", False), ("text__gt", EMPTY), ("title__gt", EMPTY), _connector="OR"
)


class Migration(migrations.Migration):
    dependencies = [("rankings", "0009_add_aliases")]

    operations = [
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=LISTED,
                fields=["entity", "written_at", "id", "status", "rating", "helpful_votes"],
                name="review_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=LISTED,
                fields=["entity", "drive", "relation", "rating", "status"],
                name="review_listed_by_kind",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("text__gt", "")), fields=["written_at"], name="review_with_text"
            ),
        ),
    ]
