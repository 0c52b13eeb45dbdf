from argparse import ArgumentParser
from typing import Any

from rankings.management.base import SiteCommand, find_category
from rankings.management.recipes import NO_CONDITIONS, parse_conditions, parse_factors
from rankings.management.versions import other_versions
from rankings.models.ranked_list import title_of
from rankings.models.version import MOST_YEARS_AHEAD
from rankings.queries.publishing.list_inputs import Terms
from rankings.queries.publishing.methodologies import timeline_of
from rankings.queries.publishing.years import PastYears
from rankings.scoring.lists import LEAST_KNOWN_PERCENT
from rankings.services.publishing.lists import set_list
from rankings.services.publishing.live import refresh_live
from rankings.wording.facts import condition_in_words
from rankings.wording.phrases import entities


class Command(SiteCommand):
    help = "Make a list, or change its recipe for unpublished years. What is not given is kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--list", required=True, metavar="SLUG")
        parser.add_argument("--reason", required=True, metavar="TEXT", help="shown to the public")
        parser.add_argument("--name", metavar="TEXT", help="its heading; default: from its slug")
        parser.add_argument("--description", metavar="TEXT", help="shown under its heading")
        parser.add_argument(
            "--from-year",
            type=int,
            metavar="YEAR",
            help=f"up to {MOST_YEARS_AHEAD} years ahead; default: the year after the list's latest"
            " edition, or the start if there is none",
        )
        parser.add_argument(
            "--factor",
            action="append",
            metavar="SOURCE=PERCENT[:low]",
            help="reviews, question:SLUG or fact:SLUG; :low if low is better. Give one for each"
            " factor: they replace all factors, and add up to 100",
        )
        parser.add_argument(
            "--require",
            action="append",
            metavar="CONDITION",
            help='"SLUG>=N", "SLUG<=N" or SLUG=VALUE, where several values mean any of them. They'
            f' replace all conditions, and "{NO_CONDITIONS}" removes them',
        )
        parser.add_argument(
            "--years-averaged", type=int, metavar="N", help="of a fact, 1 to 5; a new list has 3"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        category = find_category(options["category"])
        existing = category.lists.filter(slug=options["list"]).first()
        before = timeline_of(existing) if existing else None
        recipe = set_list(
            category=category,
            slug=options["list"],
            reason=options["reason"],
            name=options["name"],
            description=options["description"],
            from_year=options["from_year"],
            factors=options["factor"] and parse_factors(category, options["factor"]),
            conditions=options["require"] and parse_conditions(category, options["require"]),
            years_averaged=options["years_averaged"],
        )
        ranked_list = recipe.ranked_list
        live = refresh_live(ranked_list)
        self.stdout.write(f"{title_of(ranked_list)}: {recipe}.")
        for condition in Terms.of(recipe).conditions:
            self.stdout.write(f"Requires {condition_in_words(condition)}.")
        if before and recipe in before.versions:
            self.notice("The recipe is as it was, so no version was added.")
        elif before:
            for sentence in other_versions(before, recipe):
                self.notice(sentence)
        self.notice(f"Its live ranking has {entities(live.ranked, category)}.")
        if not live.ranked:
            self.notice(
                "To be ranked, one must meet every condition, and have values for factors that"
                f" weigh {LEAST_KNOWN_PERCENT}% or more. A dated value counts for five more years."
            )
        if not before and PastYears(ranked_list).unpublished:
            self.notice(
                "To publish its past years, run `publish_rankings"
                f" --category {category.slug} --list {ranked_list.slug} --all-years`."
            )
