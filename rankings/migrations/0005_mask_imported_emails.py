"""Masks the email addresses that imports have published."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from rankings.tables.emails import mask_emails


def mask_imported_emails(apps: Any, schema_editor: Any) -> None:
    """Also in the earlier versions of reviews, which an undo would publish again."""
    imported = apps.get_model("rankings", "Review").objects.filter(user=None)
    for rows in (imported, apps.get_model("rankings", "ReviewChange").objects.all()):
        suspect = rows.filter(Q(title__contains="@") | Q(text__contains="@"))
        for pk in list(suspect.values_list("pk", flat=True)):
            row = rows.filter(pk=pk)
            title, text = row.values_list("title", "text").get()
            row.update(title=mask_emails(title), text=mask_emails(text))


class Migration(migrations.Migration):
    dependencies = [("rankings", "0004_describe_earlier_imports")]

    operations = [migrations.RunPython(mask_imported_emails, migrations.RunPython.noop)]
