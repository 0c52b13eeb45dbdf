"""Entities get other names. One that others were merged into starts with theirs."""

from collections import defaultdict
from typing import Any

from django.db import migrations, models


def keep_merged_names(apps: Any, editor: Any) -> None:
    entities = apps.get_model("rankings", "Entity").objects.using(editor.connection.alias)
    merged = entities.exclude(merged_into=None).exclude(name=models.F("external_id"))
    merged = merged.exclude(search_name=models.F("merged_into__search_name"))
    names: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for kept, name in merged.order_by("pk").values_list("merged_into", "name"):
        names[kept].setdefault(name.casefold(), " ".join(name.split()))
    for kept, former in names.items():
        entities.filter(pk=kept).update(former_names="\n".join(former.values()))


class Migration(migrations.Migration):
    dependencies = [("rankings", "0008_add_drives")]

    operations = [
        migrations.AddField(
            model_name="entity",
            name="aliases",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="Other names that people search for, one on each line.",
                max_length=5000,
            ),
        ),
        migrations.AddField(
            model_name="entity",
            name="former_names",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="Aliases from renaming and merging. Imports and the API leave them alone.",
            ),
        ),
        migrations.AddField(
            model_name="entity",
            name="version",
            field=models.PositiveBigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(fields=["category", "version"], name="entity_by_version"),
        ),
        migrations.RunPython(keep_merged_names, migrations.RunPython.noop),
    ]
