from typing import Any

from rankings.management.exporting import ExportCommand
from rankings.models import Category
from rankings.services.imports.exports import Export, export_reviews


class Command(ExportCommand):
    help = "Write a category's visible reviews as CSV that import_reviews reads."

    def export(self, category: Category, options: dict[str, Any]) -> Export:
        return export_reviews(category)
