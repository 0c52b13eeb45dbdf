from argparse import ArgumentParser
from dataclasses import replace
from functools import partial
from typing import Any

from rankings.management.importing import ImportCommand, name_and_value, one_each
from rankings.models import Category, Import
from rankings.services.imports.facts.columns import FORMATS
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.report import ImportReport
from rankings.tables.errors import quoted
from rankings.tables.numbers import Mark
from rankings.wording.fact_files import values_in_brief


class Command(ImportCommand):
    help = (
        "Load facts from a file, all or nothing. It needs entity_id or entity, and a column for "
        "each fact. Without year or --year, its values are undated."
    )
    kind = Import.Kind.FACTS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--format",
            action="append",
            type=partial(name_and_value, "SLUG=FORMAT"),
            default=[],
            metavar=f"SLUG={'|'.join(FORMATS)}",
            help="share shows 0.88 as 88%%, and percent 88 as 88%%; choice keeps codes as text",
        )
        parser.add_argument("--year", default="", help="of rows without one: 2023 or 2022-23")
        parser.add_argument(
            "--source", default="", metavar="TEXT", help="where the values come from; it is public"
        )
        parser.add_argument(
            "--decimal",
            default="",
            choices=[mark.value for mark in Mark],
            help="for numbers like 1,234",
        )

    def import_options(self, given: dict[str, Any]) -> ImportOptions:
        formats = [(slug, name.lower()) for slug, name in given["format"]]
        return replace(
            super().import_options(given),
            formats=one_each(formats, "--format gives one fact two formats."),
        )

    def show(self, report: ImportReport) -> None:
        super().show(report)
        for fact in report.facts:
            counts = ", ".join(f"{fact[n]:,} {n}" for n in ("added", "updated", "unchanged"))
            what = f"{quoted(fact['label'])}, a {fact['kind']} ({values_in_brief(fact)})"
            self.notice(f"{what}: {counts}.")

    def next_step(self, category: Category) -> str:
        if category.lists.exists():
            return "The live lists are up to date. Published editions keep their numbers."
        return f"Next, rank by these facts: set_list --category {category.slug} --help"
