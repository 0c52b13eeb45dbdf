from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from rankings.management.base import SiteCommand, find_category
from rankings.models import Category, Edition
from rankings.models.ranked_list import category_of
from rankings.queries.publishing.years import PastYears
from rankings.services.locks import lock_category
from rankings.services.publishing.editions import (
    NothingToPublish,
    publish_due,
    publish_year,
    publish_years,
)
from rankings.services.publishing.live import refresh_live
from rankings.wording.editions import publishing_caveats
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = "Publish editions. Without a year, publish what is due, as the scheduled job does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", metavar="SLUG", help="default: every category")
        years = parser.add_mutually_exclusive_group()
        years.add_argument("--year", type=int)
        years.add_argument(
            "--all-years", action="store_true", help="every ended year from the first review's on"
        )
        parser.add_argument(
            "--correction", metavar="REASON", help="publish a new revision of --year, and say why"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["correction"] is not None and options["year"] is None:
            raise Refusal("--correction needs the --year that it corrects.")
        slug = options["category"]
        categories = [*Category.objects.order_by("pk")] if slug is None else [find_category(slug)]
        editions = self.publish_all(categories, options)
        for edition in editions:
            self.stdout.write(
                f"Published {edition}: {edition.ranked:,} ranked from {edition.reviews:,} reviews"
                + (" (back-filled)" if edition.backfilled else "")
            )
        for category in categories:
            refresh_live(category)
            years = [edition.year for edition in editions if edition.category == category]
            for caveat in publishing_caveats(category, years):
                self.notice(caveat)
        named = options["year"] or options["all_years"]
        waits = [] if named else [wait for each in categories if (wait := PastYears(each).wait)]
        for wait in waits:
            slug = category_of(wait.series).slug
            self.notice(f"{wait} To publish it now, add --category {slug} --year {wait.year}.")
        if editions or waits:
            return
        if named:
            self.notice("Nothing to publish: every such year with a review is published already.")
        else:
            self.notice("Nothing is due. For years from before an import, add --all-years.")

    @transaction.atomic
    def publish_all(self, categories: list[Category], options: dict[str, Any]) -> list[Edition]:
        """A category that has nothing for that year is passed over, unless none has anything."""
        for category in categories:
            lock_category(category)
        editions, passed_over = [], []
        for category in categories:
            try:
                editions += self.publish(category, options)
            except NothingToPublish as refusal:
                passed_over.append(refusal)
        if passed_over and len(passed_over) == len(categories):
            raise passed_over[0]
        return editions

    def publish(self, category: Category, options: dict[str, Any]) -> list[Edition]:
        if options["all_years"]:
            return publish_years(category=category, years=PastYears(category).ended)
        if (year := options["year"]) is None:
            return publish_due(category)
        edition = publish_year(category=category, year=year, correction=options["correction"])
        return [edition] if edition else []
