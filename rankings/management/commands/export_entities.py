from typing import Any

from rankings.management.exporting import ExportCommand
from rankings.models import Category
from rankings.services.imports.exports import Export, export_entities


class Command(ExportCommand):
    help = "Write a category's entities as CSV that import_entities reads."

    def export(self, category: Category, options: dict[str, Any]) -> Export:
        return export_entities(category)
