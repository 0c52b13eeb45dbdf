from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0020_add_unseen_editions"),
    ]

    operations = [
        migrations.AddField(
            model_name="categorystate",
            name="entities_changed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="categorystate",
            name="facts_changed_at",
            field=models.DateTimeField(null=True),
        ),
    ]
