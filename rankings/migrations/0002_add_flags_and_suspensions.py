"""Adds tables and columns. The migrations after it fill them in for what a site holds already."""

import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rankings.models.imports
import rankings.models.methodology


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ExportSecret",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                (
                    "value",
                    models.CharField(
                        default=rankings.models.imports.new_export_secret, max_length=48
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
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
        migrations.CreateModel(
            name="Suspension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_named", models.BooleanField()),
                ("about", models.TextField(blank=True)),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("spam", "Spam or advertising"),
                            ("fake", "Not a real experience, or part of a campaign"),
                            ("conflict", "Conflict of interest"),
                            ("abuse", "Harassment, threats or hate"),
                            ("personal", "Personal information about someone"),
                            ("off_topic", "About something else"),
                            ("illegal", "Unlawful content"),
                        ],
                        max_length=20,
                    ),
                ),
                ("locks_account", models.BooleanField(default=True)),
                ("for_superusers", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="deletedreview",
            name="known",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="deletedreview",
            name="rating",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="deletedreview",
            name="restorable",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entitychange",
            name="left",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="methodology",
            name="cancellation",
            field=models.TextField(blank=True, editable=False, max_length=2000),
        ),
        migrations.AddField(
            model_name="methodology",
            name="cancelled_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="screening",
            name="for_superusers",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="screening",
            name="was_anonymous",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="staffaction",
            name="for_superusers",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="methodology",
            name="from_year",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, validators=[rankings.models.methodology.validate_start]
            ),
        ),
        migrations.AlterField(
            model_name="methodology",
            name="prior_mean",
            field=models.FloatField(
                blank=True,
                help_text="The rating of those typical reviews. Empty means the average of the reviewed entities' plain means, padded to 20 with means of 3 while there are fewer.",
                null=True,
                validators=[rankings.models.methodology.validate_rating],
                verbose_name="prior mean (m)",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(max_length=20),
        ),
        migrations.AlterField(
            model_name="report",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[("hidden", "Hidden"), ("kept", "Kept"), ("restored", "Restored")],
                max_length=10,
            ),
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
            model_name="screening",
            index=models.Index(
                condition=models.Q(("for_superusers", True)),
                fields=["review"],
                name="screening_for_superusers",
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
        migrations.AddField(
            model_name="suspension",
            name="referred",
            field=models.ManyToManyField(related_name="referrals", to="rankings.review"),
        ),
        migrations.AddField(
            model_name="suspension",
            name="review",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="suspensions",
                to="rankings.review",
            ),
        ),
        migrations.AddField(
            model_name="suspension",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="suspensions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
