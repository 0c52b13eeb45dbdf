from rankings.models import FactValue, Import
from rankings.services.imports.undo import undo_import


def values():
    rows = FactValue.objects.select_related("fact", "entity")
    return {(row.fact.slug, row.entity.name, row.year): row.value for row in rows}


def undo():
    """Undo the latest import, and return what was kept."""
    record = Import.objects.in_effect().filter(changed_anything=True).last()
    undo_import(record, by=None)
    return record.report["kept_edits"]
