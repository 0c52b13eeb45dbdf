from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from rankings.management.base import SiteCommand, find_category
from rankings.models import Category, Edition
from rankings.queries.editions import ended_years
from rankings.services.editions import publish_due, publish_year, publish_years
from rankings.services.live import refresh_live
from rankings.services.locks import lock_category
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
        categories = [find_category(slug)] if slug else list(Category.objects.order_by("pk"))
        with transaction.atomic():
            for category in categories:
                lock_category(category)
            editions = [e for category in categories for e in self.publish(category, options)]
        for edition in editions:
            self.stdout.write(
                f"Published {edition}: {edition.ranked:,} ranked from {edition.reviews:,} reviews"
                + (" (back-filled)" if edition.backfilled else "")
            )
        for category in categories:
            refresh_live(category)
        if not editions:
            self.notice(self.why_nothing(options))

    def publish(self, category: Category, options: dict[str, Any]) -> list[Edition]:
        year, correction = options["year"], options["correction"]
        if options["all_years"]:
            return publish_years(category=category, years=ended_years(category))
        if year is None:
            return publish_due(category)
        if not options["category"]:  # Of all categories, those that the request cannot fit pass.
            if correction is None:
                return publish_years(category=category, years=[year])
            if not category.editions.published().filter(year=year).exists():
                return []
        edition = publish_year(category=category, year=year, correction=correction)
        return [edition] if edition else []

    def why_nothing(self, options: dict[str, Any]) -> str:
        if options["correction"] is not None:
            raise Refusal(f"{options['year']} is not published, so there is nothing to correct.")
        if options["year"] is not None or options["all_years"]:
            return "Nothing to publish: every such year that has a review is published already."
        return "Nothing is due. For years from before an import, add --all-years."
