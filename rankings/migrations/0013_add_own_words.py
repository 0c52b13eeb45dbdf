from django.db import migrations, models

import rankings.models.relation

# What every category offered while the list was fixed.
_FIXED_RELATIONS = [
    ["student", "Student", True],
    ["parent", "Parent", True],
    ["resident", "Resident", True],
    ["staff", "Staff", True],
]


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0012_add_academic_years"),
    ]

    operations = [
        migrations.CreateModel(
            name="FooterPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        help_text="Its heading and its link: Legal notice.", max_length=60
                    ),
                ),
                ("slug", models.SlugField(help_text="In its address: legal-notice.", unique=True)),
                ("text", models.TextField(help_text="Written in Markdown.", max_length=50000)),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The lowest comes first."
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.AddField(
            model_name="category",
            name="are_people",
            field=models.BooleanField(
                default=False,
                help_text="Such as lecturers. Pages are worded to fit.",
                verbose_name="they are people",
            ),
        ),
        migrations.AddField(
            model_name="category",
            name="city_plural",
            field=models.CharField(
                blank=True, default="cities", max_length=40, verbose_name="narrower places"
            ),
        ),
        migrations.AddField(
            model_name="category",
            name="city_singular",
            field=models.CharField(
                blank=True, default="city", max_length=40, verbose_name="narrower place"
            ),
        ),
        migrations.AddField(
            model_name="category",
            name="region_plural",
            field=models.CharField(
                blank=True, default="regions", max_length=40, verbose_name="wider places"
            ),
        ),
        migrations.AddField(
            model_name="category",
            name="region_singular",
            field=models.CharField(
                blank=True, default="region", max_length=40, verbose_name="wider place"
            ),
        ),
        migrations.AddField(
            model_name="category",
            name="stored_relations",
            field=models.JSONField(blank=True, default=_FIXED_RELATIONS.copy, editable=False),
        ),
        migrations.AlterField(
            model_name="category",
            name="stored_relations",
            field=models.JSONField(
                blank=True, default=rankings.models.relation.default_relations, editable=False
            ),
        ),
        migrations.AddField(
            model_name="reviewchange",
            name="relation",
            field=models.TextField(db_default=""),
        ),
        migrations.AlterField(
            model_name="review",
            name="relation",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
