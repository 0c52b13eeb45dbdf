from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from rankings.management.base import SiteCommand
from rankings.models import Category
from rankings.queries.publishing.years import PastYears
from rankings.services.catalogue.categories import create_category, set_year_start
from rankings.services.catalogue.ready_sets import READY_SETS
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = "Set the month in which a category's ranking year starts. A missing category is created."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--year-starts", type=int, metavar="MONTH", help="1 to 12")
        parser.add_argument(
            "--ready-set",
            choices=READY_SETS,
            help="Give a new category these words and questions, and by default this set's month.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        slug, month = options["category"], options["year_starts"]
        ready_set = READY_SETS.get(options["ready_set"])
        if month is None:
            if not ready_set:
                raise Refusal("Give --year-starts MONTH, or for a new category --ready-set NAME.")
            month = ready_set.year_starts
        if not 1 <= month <= 12:
            raise Refusal(f"--year-starts: {month} is not a month from 1 to 12.")
        with transaction.atomic():
            stored = Category.objects.filter(slug=slug).first()
            if stored and ready_set:
                raise Refusal(f"{stored} exists already. Change its words in the admin.")
            category = ready_set.create(slug=slug) if ready_set else stored or create_category(slug)
            is_change = set_year_start(category, month, by=None)
        if not stored:
            self.notice(f'Created the category "{slug}".')
        calendar, year = category.calendar, category.calendar.current_year
        number = f", or {year} in addresses, commands and files" if month > 1 else ""
        self.stdout.write(
            f"{category}: the year starts on 1 {calendar.month_name}."
            f" This year is {calendar.label(year)}{number}."
        )
        if is_change and PastYears(category).unpublished:
            self.notice(
                "The years that have ended wait for you. To publish them, run"
                f" `publish_rankings --category {slug} --all-years`."
            )
