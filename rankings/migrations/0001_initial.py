import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rankings.models.methodology
import rankings.models.review


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("problem", models.CharField(max_length=100, unique=True)),
                ("mailed_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="As a heading: Colleges.", max_length=100)),
                (
                    "slug",
                    models.SlugField(help_text="In addresses and commands: colleges.", unique=True),
                ),
                (
                    "singular",
                    models.CharField(
                        help_text="One of them, in a sentence: college.", max_length=60
                    ),
                ),
                (
                    "plural",
                    models.CharField(help_text="Several, in a sentence: colleges.", max_length=60),
                ),
                ("description", models.TextField(blank=True, max_length=1000)),
            ],
            options={
                "verbose_name_plural": "categories",
                "ordering": ["name", "pk"],
                "permissions": [("compare_methods", "Can compare ranking methods")],
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="CategoryState",
            fields=[
                (
                    "category",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="state",
                        serialize=False,
                        to="rankings.category",
                    ),
                ),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("entities_version", models.PositiveBigIntegerField(default=0)),
                ("refreshing_version", models.PositiveBigIntegerField(default=0)),
                ("resting_until", models.DateTimeField(null=True)),
                ("settled_year", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Assessment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("prior_weight", models.FloatField(verbose_name="prior weight (C)")),
                ("note", models.TextField(blank=True, max_length=2000)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assessments",
                        to="rankings.category",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DeletedEntity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("external_id", models.CharField(max_length=200)),
                ("name", models.CharField(max_length=300)),
                ("city", models.CharField(max_length=200)),
                ("region", models.CharField(max_length=200)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.category",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DeletedReview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity_external_id", models.CharField(max_length=200)),
                ("key", models.BigIntegerField()),
                ("reviewer", models.BigIntegerField(null=True)),
                ("fingerprint", models.BigIntegerField(default=0)),
                ("written_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.category",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "external_id",
                    models.CharField(
                        blank=True,
                        help_text="Your own id for it, as in your files. Leave it empty to have one made.",
                        max_length=200,
                        verbose_name="id",
                    ),
                ),
                ("name", models.CharField(max_length=300)),
                ("city", models.CharField(blank=True, max_length=200)),
                ("region", models.CharField(blank=True, max_length=200)),
                (
                    "website",
                    models.URLField(
                        blank=True,
                        max_length=1000,
                        validators=[django.core.validators.URLValidator(schemes=["http", "https"])],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=20000)),
                (
                    "locked",
                    models.BooleanField(
                        default=False, help_text="Takes no new reviews and no edits."
                    ),
                ),
                (
                    "closed_since",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="From this year on it is out of the ranking. It keeps its page.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1980),
                            django.core.validators.MaxValueValidator(2999),
                        ],
                    ),
                ),
                ("search_name", models.TextField(editable=False)),
                ("search_text", models.TextField(editable=False)),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entities",
                        to="rankings.category",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.entity",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entities",
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("reviews", "Reviews"), ("entities", "Entities")], max_length=10
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Not loaded"),
                            ("checking", "Checking"),
                            ("checked", "Previewed"),
                            ("loading", "Loading"),
                            ("loaded", "Loaded"),
                            ("undoing", "Undoing"),
                            ("undone", "Undone"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("options", models.JSONField(default=dict)),
                ("layout", models.JSONField(default=dict)),
                ("report", models.JSONField(default=dict)),
                ("changed_anything", models.BooleanField(default=False)),
                ("error", models.TextField(blank=True)),
                ("stage", models.CharField(blank=True, max_length=40)),
                ("percent", models.PositiveSmallIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("loaded_at", models.DateTimeField(null=True)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="rankings.category",
                    ),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EntityChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("previous", models.JSONField(null=True)),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.entity",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entity_changes",
                        to="rankings.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "part",
                    models.CharField(
                        choices=[("upload", "Upload"), ("bad_rows", "Bad Rows")], max_length=10
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="rankings.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("refresh", "Refresh the live ranking"),
                            ("yearly", "Publish what is due"),
                            ("publish", "Publish for staff"),
                            ("import", "Import"),
                            ("mail", "Send mail"),
                        ],
                        max_length=10,
                    ),
                ),
                ("arguments", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("result", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("run_after", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "category",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="rankings.category",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="import",
            name="job",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rankings.job",
            ),
        ),
        migrations.CreateModel(
            name="Methodology",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "from_year",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1980),
                            django.core.validators.MaxValueValidator(2999),
                        ],
                    ),
                ),
                (
                    "prior_weight",
                    models.FloatField(
                        default=10,
                        help_text="How many typical reviews every entity starts with.",
                        validators=[rankings.models.methodology.validate_positive],
                        verbose_name="prior weight (C)",
                    ),
                ),
                (
                    "prior_mean",
                    models.FloatField(
                        blank=True,
                        help_text="The rating of those typical reviews. Empty follows the category's average.",
                        null=True,
                        validators=[rankings.models.methodology.validate_rating],
                        verbose_name="prior mean (m)",
                    ),
                ),
                (
                    "threshold",
                    models.PositiveIntegerField(
                        default=5,
                        help_text="The fewest reviews that the old method ranks. Only staff see that method.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="threshold (T)",
                    ),
                ),
                (
                    "half_life",
                    models.FloatField(
                        blank=True,
                        help_text="The years after which a review counts half. Empty means that none fades.",
                        null=True,
                        validators=[rankings.models.methodology.validate_positive],
                        verbose_name="half-life",
                    ),
                ),
                ("reason", models.TextField(help_text="Shown to the public.", max_length=2000)),
                ("is_default", models.BooleanField(default=False, editable=False)),
                ("set_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="methodologies",
                        to="rankings.category",
                    ),
                ),
                (
                    "set_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "methodologies",
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("year", models.PositiveSmallIntegerField()),
                ("revision", models.PositiveSmallIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("live", "Live"),
                            ("replaced", "Replaced"),
                            ("published", "Published"),
                            ("corrected", "Corrected"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("cutoff", models.DateTimeField()),
                ("prior_weight", models.FloatField(verbose_name="prior weight (C)")),
                ("prior_mean", models.FloatField(verbose_name="prior mean (m)")),
                ("variance", models.FloatField(verbose_name="variance within entities (s²)")),
                ("supported_weight", models.FloatField(verbose_name="supported weight (E)")),
                ("ranked", models.PositiveIntegerField(verbose_name="entities ranked")),
                ("reviews", models.PositiveIntegerField(verbose_name="reviews counted")),
                ("category_version", models.PositiveBigIntegerField()),
                ("backfilled", models.BooleanField(default=False, verbose_name="back-filled")),
                ("correction", models.TextField(blank=True, max_length=2000)),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withdrawal", models.TextField(blank=True, max_length=2000)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="editions",
                        to="rankings.category",
                    ),
                ),
                (
                    "previous",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rankings.edition",
                        verbose_name="moves from",
                    ),
                ),
                (
                    "published_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "methodology",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="editions",
                        to="rankings.methodology",
                    ),
                ),
            ],
            options={
                "permissions": [("publish_edition", "Can publish, correct and withdraw editions")],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            (
                                "held",
                                "Your review of %(name)s is waiting for a moderator. It is saved, and will count once it is released.",
                            ),
                            (
                                "hidden",
                                "A moderator hid your review of %(name)s. It no longer counts.",
                            ),
                            (
                                "restored",
                                "A moderator checked your review of %(name)s. It is now public.",
                            ),
                            ("removed", "Staff deleted your review of %(name)s."),
                            (
                                "delisted",
                                "%(name)s is no longer listed, and your review went with it.",
                            ),
                            (
                                "merged",
                                "%(name)s was listed twice, and you had reviewed both. The two are now one, and only one of your reviews was kept.",
                            ),
                            ("upheld", "The review of %(name)s that you reported is now hidden."),
                            (
                                "dismissed",
                                "A moderator read the review of %(name)s that you reported, and left it up.",
                            ),
                            ("moot", "The review of %(name)s that you reported has been deleted."),
                            (
                                "added",
                                "%(name)s, which you suggested, is now listed. You can review it.",
                            ),
                            ("declined", "%(name)s, which you suggested, was not added."),
                            (
                                "suspended",
                                "Your account is suspended, and your reviews are hidden.",
                            ),
                            ("reinstated", "Your account is no longer suspended."),
                        ],
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=300)),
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
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_read", models.BooleanField(default=False)),
                (
                    "entity",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rankings.entity",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="rating",
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=300, verbose_name="title")),
                ("text", models.TextField(blank=True, max_length=20000, verbose_name="text")),
                (
                    "relation",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("student", "Student"),
                            ("parent", "Parent"),
                            ("resident", "Resident"),
                            ("staff", "Staff"),
                        ],
                        max_length=10,
                    ),
                ),
                ("anonymous", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("visible", "Visible"),
                            ("held", "Held for staff"),
                            ("hidden", "Hidden"),
                        ],
                        default="visible",
                        max_length=10,
                    ),
                ),
                ("helpful_votes", models.PositiveIntegerField(default=0)),
                ("written_at", models.DateTimeField()),
                ("year", models.PositiveSmallIntegerField()),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                (
                    "key",
                    models.BigIntegerField(
                        default=rankings.models.review.new_review_key, editable=False
                    ),
                ),
                ("reviewer", models.BigIntegerField(blank=True, editable=False, null=True)),
                ("author", models.CharField(blank=True, max_length=300)),
                (
                    "entity",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="rankings.entity",
                    ),
                ),
                (
                    "imported_by",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="reviews",
                        to="rankings.import",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": [("moderate_review", "Can hide and restore reviews")],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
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
                        verbose_name="reason",
                    ),
                ),
                ("note", models.TextField(blank=True, max_length=1000, verbose_name="note")),
                (
                    "outcome",
                    models.CharField(
                        blank=True, choices=[("hidden", "Hidden"), ("kept", "Kept")], max_length=10
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="rankings.review",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReviewChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.PositiveSmallIntegerField()),
                ("written_at", models.DateTimeField()),
                ("year", models.PositiveSmallIntegerField()),
                ("reviewer", models.BigIntegerField(null=True)),
                ("author", models.TextField()),
                ("title", models.TextField()),
                ("text", models.TextField()),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.review",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review_changes",
                        to="rankings.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Screening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "hold",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("burst", "It came among unusually many reviews from new accounts."),
                            ("resubmitted", "An earlier version of it was held or hidden."),
                        ],
                        max_length=20,
                    ),
                ),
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
                ("with_account", models.BooleanField(default=False)),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.entity",
                    ),
                ),
                (
                    "review",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="screening",
                        to="rankings.review",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SiteProfile",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(default="Reviewsite", max_length=60)),
                (
                    "tagline",
                    models.CharField(
                        default="Honest reviews. Rankings you can check.",
                        help_text="The headline of the home page.",
                        max_length=160,
                    ),
                ),
                (
                    "accent",
                    models.CharField(
                        default="#2451d6",
                        help_text="For links and buttons. It is made darker or lighter where text needs that.",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Give a colour such as #0b6b47."
                            )
                        ],
                        verbose_name="accent colour",
                    ),
                ),
                ("logo", models.BinaryField(default=b"")),
                (
                    "about",
                    models.TextField(
                        blank=True,
                        help_text="Written in Markdown. Leave it empty for the standard text.",
                        max_length=50000,
                        verbose_name="about page",
                    ),
                ),
                (
                    "guidelines",
                    models.TextField(
                        blank=True,
                        help_text="Written in Markdown. Leave it empty for the standard text.",
                        max_length=50000,
                        verbose_name="guidelines page",
                    ),
                ),
                (
                    "privacy",
                    models.TextField(
                        blank=True,
                        help_text="Written in Markdown. Leave it empty for the standard text.",
                        max_length=50000,
                        verbose_name="privacy page",
                    ),
                ),
                ("version", models.PositiveBigIntegerField(default=0, editable=False)),
            ],
            options={
                "verbose_name_plural": "site profile",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site_profile")
                ],
            },
        ),
        migrations.CreateModel(
            name="StaffAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                ("actor_number", models.BigIntegerField(null=True)),
                ("action", models.CharField(max_length=100)),
                ("target", models.TextField()),
                ("reason", models.TextField(blank=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "staff log entry",
                "verbose_name_plural": "staff log",
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "edition",
                        "position",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("rank", models.PositiveIntegerField()),
                ("score", models.FloatField()),
                ("low", models.FloatField()),
                ("high", models.FloatField()),
                ("threshold_rank", models.PositiveIntegerField(null=True)),
                ("previous_rank", models.PositiveIntegerField(null=True)),
                ("rank_after_own_reviews", models.PositiveIntegerField(null=True)),
                ("rank_after_all_reviews", models.PositiveIntegerField(null=True)),
                ("reviews", models.PositiveIntegerField()),
                ("total", models.PositiveIntegerField()),
                ("squares", models.PositiveIntegerField()),
                ("weighted_reviews", models.FloatField()),
                ("weighted_total", models.FloatField()),
                ("weighted_squares", models.FloatField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="rankings.edition",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="standings",
                        to="rankings.entity",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=300, verbose_name="name")),
                ("city", models.CharField(blank=True, max_length=200, verbose_name="city")),
                ("region", models.CharField(blank=True, max_length=200, verbose_name="region")),
                (
                    "website",
                    models.URLField(
                        blank=True,
                        max_length=1000,
                        validators=[django.core.validators.URLValidator(schemes=["http", "https"])],
                        verbose_name="website",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.category",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "entity",
                        "year",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("year", models.PositiveSmallIntegerField()),
                ("stars_1", models.PositiveIntegerField()),
                ("stars_2", models.PositiveIntegerField()),
                ("stars_3", models.PositiveIntegerField()),
                ("stars_4", models.PositiveIntegerField()),
                ("stars_5", models.PositiveIntegerField()),
                ("counted_since", models.DateTimeField()),
                (
                    "entity",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="rankings.entity",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="rankings.review",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="votes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("for_staff", models.BooleanField(default=False)),
                ("made_with_second_factor", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                ("last_used_on", models.DateField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("user", "name"), name="token_name_is_unique")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entity",
            constraint=models.UniqueConstraint(
                fields=("category", "external_id"),
                name="entity_id_is_unique",
                violation_error_message="Another entity in this category has that id.",
            ),
        ),
        migrations.AddConstraint(
            model_name="methodology",
            constraint=models.CheckConstraint(
                condition=models.Q(("prior_weight__gt", 0)), name="prior_weight_above_0"
            ),
        ),
        migrations.AddConstraint(
            model_name="methodology",
            constraint=models.CheckConstraint(
                condition=models.Q(("half_life__gt", 0)), name="half_life_above_0"
            ),
        ),
        migrations.AddConstraint(
            model_name="methodology",
            constraint=models.CheckConstraint(
                condition=models.Q(("prior_mean__range", (1, 5))), name="prior_mean_is_1_to_5"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "live")),
                fields=("category",),
                name="one_live_ranking",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "published")),
                fields=("category", "year"),
                name="one_edition_a_year",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("revision__gt", 0)),
                fields=("category", "year", "revision"),
                name="revision_is_unique",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                fields=["entity", "written_at", "id", "status", "rating", "helpful_votes"],
                name="review_by_date",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("helpful_votes__gt", 0)),
                fields=["entity", "helpful_votes"],
                name="review_found_helpful",
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.CheckConstraint(
                condition=models.Q(("rating__range", (1, 5))), name="rating_is_1_to_5"
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(
                fields=("entity", "key"), name="review_key_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(
                condition=models.Q(("user__isnull", False)),
                fields=("user", "entity"),
                name="one_review_a_user",
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reviewer__isnull", False)),
                fields=("entity", "reviewer"),
                name="one_review_a_reviewer",
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("outcome", "")), fields=["review"], name="report_is_open"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("review", "reporter"), name="one_report_a_reader"
            ),
        ),
        migrations.AddIndex(
            model_name="screening",
            index=models.Index(
                condition=models.Q(("hold", ""), _negated=True),
                fields=["entity"],
                name="screening_on_hold",
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("entity", "edition"), name="one_standing_an_entity"
            ),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(fields=("review", "user"), name="one_vote_a_user"),
        ),
    ]
