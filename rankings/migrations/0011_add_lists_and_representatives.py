import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rankings.models.version


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0010_index_listed_reviews"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("statement", models.TextField(max_length=1000, verbose_name="who you are")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                            ("revoked", "Revoked"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True, max_length=500)),
                ("wants_daily_mail", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Mailing",
            fields=[
                (
                    "drive",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="mailing",
                        serialize=False,
                        to="rankings.drive",
                    ),
                ),
                ("message", models.TextField(blank=True, max_length=500)),
                ("remind_at", models.DateTimeField()),
                ("handled", models.PositiveIntegerField(default=0)),
                ("refused", models.PositiveIntegerField(default=0)),
            ],
            options={
                "permissions": [("send_invitations", "Can send personal invitations by mail")],
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="OptOut",
            fields=[
                ("mailbox", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=5000, verbose_name="reply")),
                ("version", models.PositiveIntegerField(default=0)),
                ("answered", models.CharField(max_length=16)),
                ("written_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("visible", "Visible"),
                            ("held", "Held for staff"),
                            ("hidden", "Hidden"),
                        ],
                        db_index=True,
                        default="visible",
                        max_length=10,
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
            ],
            options={
                "verbose_name_plural": "replies",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SignUpDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("typed", models.JSONField()),
                ("sealed_invitation", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="categorystate",
            name="changes_since_ratings",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="categorystate",
            name="entities_changed",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="categorystate",
            name="facts_changed",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="edition",
            name="question_priors",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="edition",
            name="stored_priors",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="entity",
            name="description_is_theirs",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It is then read as Markdown, and imports leave it alone.",
                verbose_name="a representative wrote the description",
            ),
        ),
        migrations.AddField(
            model_name="entity",
            name="website_is_theirs",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Imports then leave it alone.",
                verbose_name="a representative gave the website",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="note",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="siteprofile",
            name="contact",
            field=models.EmailField(
                blank=True,
                help_text="For appeals, privacy requests and questions. It is shown to the public.",
                max_length=254,
                verbose_name="contact address",
            ),
        ),
        migrations.AlterField(
            model_name="edition",
            name="category",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="all_editions",
                to="rankings.category",
            ),
        ),
        migrations.AlterField(
            model_name="edition",
            name="prior_mean",
            field=models.FloatField(null=True, verbose_name="prior mean (m)"),
        ),
        migrations.AlterField(
            model_name="edition",
            name="prior_weight",
            field=models.FloatField(null=True, verbose_name="prior weight (C)"),
        ),
        migrations.AlterField(
            model_name="edition",
            name="supported_weight",
            field=models.FloatField(null=True, verbose_name="supported weight (E)"),
        ),
        migrations.AlterField(
            model_name="edition",
            name="variance",
            field=models.FloatField(null=True, verbose_name="variance within entities (s²)"),
        ),
        migrations.AlterField(
            model_name="import",
            name="kind",
            field=models.CharField(
                choices=[("reviews", "Reviews"), ("entities", "Entities"), ("facts", "Facts")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="importchunk",
            name="part",
            field=models.CharField(
                choices=[("upload", "Upload"), ("bad_rows", "Bad Rows"), ("facts", "Facts")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("refresh", "Refresh the live ranking"),
                    ("yearly", "Publish what is due"),
                    ("publish", "Publish for staff"),
                    ("import", "Import"),
                    ("mail", "Send mail"),
                    ("letters", "Send invitations"),
                    ("digest", "Write representatives' daily mail"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="review",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="rankings.review",
            ),
        ),
        migrations.CreateModel(
            name="Digest",
            fields=[
                (
                    "claim",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="digest",
                        serialize=False,
                        to="rankings.claim",
                    ),
                ),
                ("day", models.DateField()),
                ("last_review", models.BigIntegerField()),
                ("put_off", models.JSONField(default=list)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="claim",
            name="entity",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to="rankings.entity",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claims",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="EntityEdit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "field",
                    models.CharField(
                        choices=[("description", "Description"), ("website", "Website")],
                        max_length=20,
                    ),
                ),
                ("before", models.TextField(blank=True)),
                ("was_theirs", models.BooleanField(default=False)),
                ("after", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edits",
                        to="rankings.entity",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entity_edits",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        db_index=False, help_text="In files, commands and addresses: price."
                    ),
                ),
                (
                    "label",
                    models.CharField(help_text="As visitors read it: Net price.", max_length=200),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("number", "Number"), ("choice", "Choice (text, such as Public)")],
                        default="number",
                        max_length=10,
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("plain", "Plain: 1,555"),
                            ("money", "Money: $9,100"),
                            ("percent", "Percent: 88 is shown as 88%"),
                            ("share", "Share: 0.88 is shown as 88%"),
                        ],
                        default="plain",
                        max_length=10,
                    ),
                ),
                (
                    "currency",
                    models.CharField(default="$", help_text="The sign of money.", max_length=5),
                ),
                (
                    "source",
                    models.CharField(
                        blank=True,
                        help_text="Where the values come from. Shown to the public.",
                        max_length=300,
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The lowest comes first."
                    ),
                ),
                ("version", models.PositiveBigIntegerField(default=0, editable=False)),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="facts",
                        to="rankings.category",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "field",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("name", "Name"),
                            ("city", "City"),
                            ("region", "Region"),
                            ("website", "Website"),
                        ],
                        max_length=10,
                    ),
                ),
                ("year", models.PositiveSmallIntegerField(default=0)),
                ("seen", models.JSONField(blank=True, null=True)),
                ("value", models.JSONField(blank=True, null=True)),
                (
                    "note",
                    models.TextField(blank=True, max_length=1000, verbose_name="how you know"),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="rankings.entity",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fact",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.fact",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="FactValue",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "fact",
                        "entity",
                        "year",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("year", models.PositiveSmallIntegerField(default=0)),
                ("number", models.FloatField(blank=True, null=True)),
                ("choice", models.CharField(blank=True, max_length=200)),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fact_values",
                        to="rankings.entity",
                    ),
                ),
                (
                    "fact",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="values",
                        to="rankings.fact",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.EmailField(blank=True, max_length=254)),
                ("mailbox", models.CharField(blank=True, db_index=True, max_length=64)),
                ("is_used", models.BooleanField(default=False)),
                ("was_mailed", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "drive",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letters",
                        to="rankings.drive",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="LetterToken",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "letter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="rankings.letter",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="ListStanding",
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
                ("previous_rank", models.PositiveIntegerField(null=True)),
                ("score", models.FloatField()),
                ("grade", models.CharField(blank=True, max_length=2)),
                ("best_rank", models.PositiveIntegerField()),
                ("worst_rank", models.PositiveIntegerField()),
                ("packed_inputs", models.BinaryField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="list_standings",
                        to="rankings.edition",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="list_standings",
                        to="rankings.entity",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        db_index=False, help_text="In files, commands and the API: teaching."
                    ),
                ),
                (
                    "label",
                    models.CharField(help_text="As reviewers read it: Teaching.", max_length=200),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The lowest comes first."
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer asked. Its answers and its part in editions stay.",
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="rankings.category",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="AnswerTally",
            fields=[
                ("year", models.PositiveSmallIntegerField()),
                ("stars_1", models.PositiveIntegerField()),
                ("stars_2", models.PositiveIntegerField()),
                ("stars_3", models.PositiveIntegerField()),
                ("stars_4", models.PositiveIntegerField()),
                ("stars_5", models.PositiveIntegerField()),
                ("counted_since", models.DateTimeField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "entity",
                        "question",
                        "year",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answer_tallies",
                        to="rankings.entity",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="rankings.question",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="AnswerChange",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "source",
                        "review",
                        "question",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("rating", models.PositiveSmallIntegerField()),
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
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answer_changes",
                        to="rankings.import",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rankings.question",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "review",
                        "question",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ]
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="rankings.review",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="rankings.question",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RankedList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(db_index=False, help_text="In addresses and commands: value."),
                ),
                ("name", models.CharField(help_text="As a heading: Best value.", max_length=100)),
                ("description", models.TextField(blank=True, max_length=1000)),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The lowest comes first."
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lists",
                        to="rankings.category",
                    ),
                ),
            ],
            options={
                "verbose_name": "list",
                "ordering": ["position", "pk"],
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="ranked_list",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="editions",
                to="rankings.rankedlist",
                verbose_name="list",
            ),
        ),
        migrations.CreateModel(
            name="Recipe",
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
                        blank=True, null=True, validators=[rankings.models.version.validate_start]
                    ),
                ),
                ("reason", models.TextField(help_text="Shown to the public.", max_length=2000)),
                ("set_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("cancellation", models.TextField(blank=True, editable=False, max_length=2000)),
                ("cancelled_at", models.DateTimeField(editable=False, null=True)),
                (
                    "years_averaged",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="A fact counts as its mean over this many years, ending with its latest.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                    ),
                ),
                (
                    "ranked_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recipes",
                        to="rankings.rankedlist",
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
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Factor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("percent", models.FloatField()),
                ("low_is_better", models.BooleanField(default=False)),
                (
                    "fact",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="factors",
                        to="rankings.fact",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="factors",
                        to="rankings.question",
                    ),
                ),
                (
                    "recipe",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="factors",
                        to="rankings.recipe",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("minimum", models.FloatField(blank=True, null=True)),
                ("maximum", models.FloatField(blank=True, null=True)),
                ("choices", models.JSONField(blank=True, default=list)),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions",
                        to="rankings.fact",
                    ),
                ),
                (
                    "recipe",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="rankings.recipe",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="recipe",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="editions",
                to="rankings.recipe",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                models.F("category"),
                django.db.models.functions.comparison.Coalesce(
                    models.F("ranked_list"), 0, output_field=models.BigIntegerField()
                ),
                condition=models.Q(("status", "live")),
                name="one_live_ranking",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                models.F("category"),
                django.db.models.functions.comparison.Coalesce(
                    models.F("ranked_list"), 0, output_field=models.BigIntegerField()
                ),
                models.F("year"),
                condition=models.Q(("status", "published")),
                name="one_edition_a_year",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                models.F("category"),
                django.db.models.functions.comparison.Coalesce(
                    models.F("ranked_list"), 0, output_field=models.BigIntegerField()
                ),
                models.F("year"),
                models.F("revision"),
                condition=models.Q(("revision__gt", 0)),
                name="revision_is_unique",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("prior_weight__isnull", False), ("ranked_list", None), ("recipe", None)
                    ),
                    models.Q(
                        ("prior_weight", None),
                        ("ranked_list__isnull", False),
                        ("recipe__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="edition_is_of_stars_or_a_list",
            ),
        ),
        migrations.AddField(
            model_name="reply",
            name="review",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reply",
                to="rankings.review",
            ),
        ),
        migrations.AddField(
            model_name="reply",
            name="user",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="replies",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reply",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="rankings.reply",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("reply", "reporter"), name="one_reply_report_a_reader"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(("review", None), ("reply", None), _connector="XOR"),
                name="report_is_of_one_thing",
            ),
        ),
        migrations.AddField(
            model_name="signupdraft",
            name="entity",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rankings.entity",
            ),
        ),
        migrations.AddField(
            model_name="signupdraft",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["waiting", "approved"])),
                fields=("entity", "user"),
                name="one_open_claim_a_person",
            ),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.UniqueConstraint(
                fields=("category", "slug"),
                name="fact_slug_is_unique",
                violation_error_message="Another fact in this category has that slug.",
            ),
        ),
        migrations.AddConstraint(
            model_name="factvalue",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("choice", ""), ("number__isnull", False)),
                    models.Q(("number", None), models.Q(("choice", ""), _negated=True)),
                    _connector="OR",
                ),
                name="value_is_number_or_choice",
            ),
        ),
        migrations.AddConstraint(
            model_name="letter",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_used", False), models.Q(("address", ""), ("mailbox", "")), _connector="OR"
                ),
                name="used_letter_names_nobody",
            ),
        ),
        migrations.AddConstraint(
            model_name="liststanding",
            constraint=models.UniqueConstraint(
                fields=("entity", "edition"), name="one_list_standing_an_entity"
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                fields=("category", "slug"),
                name="question_slug_is_unique",
                violation_error_message="Another question in this category has that slug.",
            ),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.CheckConstraint(
                condition=models.Q(("rating__range", (1, 5))), name="answer_is_1_to_5"
            ),
        ),
        migrations.AddConstraint(
            model_name="rankedlist",
            constraint=models.UniqueConstraint(
                fields=("category", "slug"),
                name="list_slug_is_unique",
                violation_error_message="Another list in this category has that slug.",
            ),
        ),
        migrations.AddConstraint(
            model_name="factor",
            constraint=models.CheckConstraint(
                condition=models.Q(("question", None), ("fact", None), _connector="OR"),
                name="factor_has_one_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="factor",
            constraint=models.CheckConstraint(
                condition=models.Q(("percent__gt", 0), ("percent__lte", 100)),
                name="factor_is_a_percentage",
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(
                fields=("recipe", "fact"), name="one_condition_a_fact"
            ),
        ),
    ]
