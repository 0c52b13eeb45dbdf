from argparse import ArgumentParser
from itertools import chain
from typing import Any

from django.db import transaction

from rankings.management.base import SiteCommand, find_category, find_series
from rankings.models import Category, CategoryState, Edition, Series
from rankings.models.ranked_list import category_of, list_of, slugs_of
from rankings.queries.publishing.editions import all_series
from rankings.queries.publishing.years import PastYears, waits_of
from rankings.services.locks import lock_category
from rankings.services.publishing.editions import (
    NothingToPublish,
    publish_due,
    publish_year,
    publish_years,
)
from rankings.services.publishing.live import refresh_live
from rankings.services.row_locks import lock_together
from rankings.wording.editions import publishing_caveats
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = "Publish editions. Without a year, publish what is due, as the scheduled job does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", metavar="SLUG", help="default: every category")
        parser.add_argument(
            "--list",
            metavar="SLUG",
            help="default: the star ranking and every list; for a correction, the star ranking",
        )
        years = parser.add_mutually_exclusive_group()
        years.add_argument("--year", type=int)
        years.add_argument(
            "--all-years",
            action="store_true",
            help="every ended year from that of the first review or dated value on",
        )
        parser.add_argument(
            "--correction", metavar="REASON", help="publish a new revision of --year, and say why"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["correction"] is not None and options["year"] is None:
            raise Refusal("--correction needs the --year that it corrects.")
        chosen = _chosen(options)
        categories = list(dict.fromkeys(map(category_of, chosen)))
        editions = self.publish_all(categories, chosen, options)
        for edition in editions:
            reviews = f" from {edition.reviews:,} reviews" if not edition.ranked_list else ""
            self.stdout.write(
                f"Published {edition}: {edition.ranked:,} ranked{reviews}"
                + (" (back-filled)" if edition.backfilled else "")
            )
        for category in categories:
            refresh_live(category)
        for series in chosen:
            years = [edition.year for edition in editions if edition.series == series]
            for caveat in publishing_caveats(series, years):
                self.notice(caveat)
        named = options["year"] or options["all_years"]
        waits = [] if named else waits_of(chosen)
        for wait in waits:
            which = " --list ".join(slugs_of(wait.series))
            self.notice(f"{wait} To publish it now, add --category {which} --year {wait.year}.")
        if editions or waits:
            return
        if named:
            self.notice(
                "Nothing to publish: every such year with something to rank is published already."
            )
        else:
            self.notice("Nothing is due. For years from before an import, add --all-years.")

    @transaction.atomic
    def publish_all(
        self, categories: list[Category], chosen: list[Series], options: dict[str, Any]
    ) -> list[Edition]:
        """One that has nothing for that year is passed over, unless none has anything."""
        ids = [category.pk for category in categories]
        is_due_only = options["year"] is None and not options["all_years"]
        turns = CategoryState.objects.filter(pk__in=ids if is_due_only else [])
        lock_together(Category.objects.filter(pk__in=ids), turns)
        for category in categories:
            lock_category(category)
        if is_due_only:
            wholes = chosen if options["list"] else categories
            due = [publish_due(category_of(each), only=list_of(each)) for each in wholes]
            return list(chain.from_iterable(due))
        editions, passed_over = [], []
        for series in chosen:
            try:
                editions += self.publish(series, options)
            except NothingToPublish as refusal:
                passed_over.append(refusal)
        if passed_over and len(passed_over) == len(chosen):
            reasons = [str(refusal) for refusal in passed_over]
            raise NothingToPublish(" ".join(dict.fromkeys(reasons)))
        return editions

    def publish(self, series: Series, options: dict[str, Any]) -> list[Edition]:
        category, ranked_list = category_of(series), list_of(series)
        if options["all_years"]:
            years = PastYears(series).ended
            return publish_years(category=category, ranked_list=ranked_list, years=years)
        year, correction = options["year"], options["correction"]
        edition = publish_year(
            category=category, ranked_list=ranked_list, year=year, correction=correction
        )
        return [edition] if edition else []


def _chosen(options: dict[str, Any]) -> list[Series]:
    """In the order of their categories' ids, which is the order of the locks."""
    slug, list_slug = options["category"], options["list"]
    categories = [*Category.objects.order_by("pk")] if slug is None else [find_category(slug)]
    if list_slug is None:
        if options["correction"] is not None:
            return [*categories]
        return [series for category in categories for series in all_series(category)]
    if slug is None:
        categories = [each for each in categories if each.lists.filter(slug=list_slug).exists()]
        if not categories:
            raise Refusal(f'No category has a list "{list_slug}".')
    return [find_series(category, list_slug) for category in categories]
