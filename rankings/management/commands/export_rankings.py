from argparse import ArgumentParser
from typing import Any

from rankings.management.base import find_series
from rankings.management.exporting import ExportCommand
from rankings.models import Category
from rankings.services.imports.edition_export import edition_to_export, export_ranking
from rankings.services.imports.exports import Export
from rankings.wording.editions import moves_caveat


class Command(ExportCommand):
    help = "Write a published year's ranking or list, or the live one, as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--list", metavar="SLUG", help="default: the star ranking")
        parser.add_argument("--year", type=int, help="default: the live ranking")

    def export(self, category: Category, options: dict[str, Any]) -> Export:
        edition = edition_to_export(find_series(category, options["list"]), options["year"])
        if edition.is_published and (caveat := moves_caveat(edition)):
            self.notice(caveat)
        return export_ranking(edition)
