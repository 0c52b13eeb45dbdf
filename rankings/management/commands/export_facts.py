from typing import Any

from rankings.management.exporting import ExportCommand
from rankings.models import Category
from rankings.services.imports.exports import Export
from rankings.services.imports.facts.export import export_facts


class Command(ExportCommand):
    help = "Write a category's facts as CSV that import_facts reads."

    def export(self, category: Category, options: dict[str, Any]) -> Export:
        return export_facts(category)
