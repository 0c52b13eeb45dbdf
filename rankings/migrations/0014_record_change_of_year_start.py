from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0013_add_own_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="category",
            name="year_start_changed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="methodology",
            name="from_year",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="recipe",
            name="from_year",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
    ]
