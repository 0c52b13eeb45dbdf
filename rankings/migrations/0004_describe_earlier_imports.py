"""Fills in the columns that imports rely on, for what was imported and deleted earlier."""

import json
from collections import defaultdict
from functools import reduce
from operator import and_, or_
from typing import Any

from django.db import migrations
from django.db.models import F, Q

# The flags of `DeletedReview.known`.
COLUMNS = {"author": 1, "title": 2, "text": 4, "review_id": 16}
WORDS, DATE, ID, REVIEWER, EVERYTHING = 7, 8, 16, 32, 127

# An entity's fields, and how the staff log names them.
LABELS = {
    "external_id": "id",
    "name": "name",
    "city": "city",
    "region": "region",
    "website": "website",
    "description": "description",
    "closed_since": "closed since",
    "locked": "locked",
}


def make_export_secret(apps: Any, schema_editor: Any) -> None:
    """Before any backup is made, so that a restored site knows every export."""
    apps.get_model("rankings", "ExportSecret").objects.get_or_create()


def describe_deleted_reviews(apps: Any, schema_editor: Any) -> None:
    """Which file each came from is lost, so this errs towards knowing it again."""
    tombstones = apps.get_model("rankings", "DeletedReview").objects.all()
    tombstones.update(known=EVERYTHING)
    # The fingerprint of a review without words is its rating.
    tombstones.filter(fingerprint__range=(1, 5)).update(rating=F("fingerprint"))
    by_category = defaultdict(list)
    imports = apps.get_model("rankings", "Import").objects
    for record in imports.filter(kind="reviews", changed_anything=True):
        by_category[record.category_id].append(record)
    for category, records in by_category.items():
        each = [sum(COLUMNS.get(name, 0) for name in r.report["columns"]) for r in records]
        in_any, in_all = reduce(or_, each), reduce(and_, each)
        here = tombstones.filter(category=category)
        here.filter(rating=0).update(known=in_any & WORDS | in_all & ID | DATE)
        here.exclude(rating=0).update(known=in_all | DATE)
        here.exclude(reviewer=None).update(known=F("known").bitor(REVIEWER))
        for record in records:
            if "date" not in record.report["columns"]:
                day = record.options["default_date"]
                while_loading = Q(written_at__range=(record.created_at, record.loaded_at))
                undated = here.filter(Q(written_at__date=day) if day else while_loading)
                undated.update(known=F("known").bitand(~DATE))


def note_what_imports_left(apps: Any, schema_editor: Any) -> None:
    """Works back from each entity as it is. The staff log tells what was edited by hand."""
    edits: dict[str, list[Any]] = defaultdict(list)
    for line in apps.get_model("rankings", "StaffAction").objects.filter(
        action__contains=" an entity"
    ):
        edits[line.target] += [(line.at, name) for name in fields_edited_in(line)]

    changes = apps.get_model("rankings", "EntityChange").objects
    rows = changes.order_by("entity", "-source__loaded_at").values_list(
        "pk", "entity", "source__loaded_at", "previous", *(f"entity__{name}" for name in LABELS)
    )
    updates, last_entity = [], None
    for pk, entity, loaded_at, previous, *now in rows.iterator():
        if entity != last_entity:
            last_entity, values, names = entity, dict(zip(LABELS, now, strict=True)), set()
        names.add(values["name"])
        left = {name: value for name, value in values.items() if value}
        # What the import left in an edited field is lost. No field ever holds a list.
        left |= {field: [] for name in names for at, field in edits.get(name, ()) if at > loaded_at}
        updates.append((json.dumps(left), pk))
        values |= previous or {}
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany('UPDATE rankings_entitychange SET "left" = %s WHERE id = %s', updates)


def fields_edited_in(line: Any) -> list[str]:
    if line.action == "Changed an entity":
        named = line.reason.lower().split(", ")
        # A change through the API names no field.
        return [name for name, label in LABELS.items() if label in named] or list(LABELS)
    if line.action.startswith("Marked an entity as"):
        return ["closed_since"]
    return ["locked"] if line.action == "Locked an entity" else []


class Migration(migrations.Migration):
    dependencies = [("rankings", "0003_carry_over_moderation")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            make_export_secret,
            describe_deleted_reviews,
            note_what_imports_left,
        )
    ]
