"""Stores imports' errors and bad rows as JSON, and rewords the flags in what is stored already."""

import csv
import io
import json
import zlib
from typing import Any

from django.db import migrations, models

from rankings.tables.formulas import unguard

ON_THE_PAGE = {
    "--rescale": "the rating scale",
    "--date-order": "the date order",
    "--default-date YYYY-MM-DD": "a default date",
    "--default-date": "a default date",
    "--repeats skip": "“skip” under Repeats",
    "--repeats add": "“add” under Repeats",
    "--create-entities": "“Create missing entities”",
    "use --map date=COLUMN": "set the column to “Date”",
    "with --map review_id=": "by setting the column to “Not used”.",
    "use --skip-invalid": "preview it again",
}


def without_flags(line: str) -> str:
    """What a message quotes from a file comes before its advice, and stays as it is."""
    quoting, mark, advice = line.removeprefix("--default-date: ").rpartition('"')
    for flag, words in ON_THE_PAGE.items():
        advice = advice.replace(flag, words)
    return quoting + mark + advice


def reword(apps: Any, schema_editor: Any) -> None:
    for record in apps.get_model("rankings", "Import").objects.iterator(100):
        record.error = json.dumps("\n".join(map(without_flags, record.error.split("\n"))))
        for name in record.report.keys() & {"notices", "problems"}:
            record.report[name] = list(map(without_flags, record.report[name]))
        record.save(update_fields=["error", "report"])
    chunks = apps.get_model("rankings", "ImportChunk").objects.filter(part="bad_rows")
    usual_limit = csv.field_size_limit(2**30)
    for chunk in chunks.iterator(100):
        table = csv.reader(io.StringIO(zlib.decompress(chunk.data).decode(), newline=""))
        rows = [[without_flags(problem), *map(unguard, cells)] for problem, *cells in table]
        chunks.filter(pk=chunk.pk).update(data=zlib.compress(json.dumps(rows).encode()))
    csv.field_size_limit(usual_limit)


class Migration(migrations.Migration):
    dependencies = [("rankings", "0005_mask_imported_emails")]

    operations = [
        migrations.RunPython(reword),
        migrations.AlterField("import", "error", models.JSONField(blank=True, default=str)),
    ]
