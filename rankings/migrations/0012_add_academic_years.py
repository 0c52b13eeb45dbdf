from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0011_add_lists_and_representatives"),
    ]

    operations = [
        migrations.AddField(
            model_name="category",
            name="year_starts",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "January"),
                    (2, "February"),
                    (3, "March"),
                    (4, "April"),
                    (5, "May"),
                    (6, "June"),
                    (7, "July"),
                    (8, "August"),
                    (9, "September"),
                    (10, "October"),
                    (11, "November"),
                    (12, "December"),
                ],
                default=1,
                help_text="With September, each edition covers an academic year, such as 2025–26.",
                verbose_name="ranking year starts in",
            ),
        ),
        migrations.AddConstraint(
            model_name="category",
            constraint=models.CheckConstraint(
                condition=models.Q(("year_starts__range", (1, 12))), name="year_starts_in_a_month"
            ),
        ),
    ]
