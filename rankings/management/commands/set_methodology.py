from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from rankings.management.base import SiteCommand, find_category
from rankings.management.versions import other_versions
from rankings.models.methodology import AVERAGE_EXPLAINED
from rankings.models.version import MOST_YEARS_AHEAD
from rankings.queries.publishing.methodologies import timeline_of
from rankings.scoring.ranking import Rules
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology


def number_or(word: str) -> Callable[[str], float | None]:
    def parse(text: str) -> float | None:
        try:
            return None if text.lower() == word else float(text)
        except ValueError:
            raise ArgumentTypeError(f'"{text}" is neither a number nor "{word}"') from None

    return parse


class Command(SiteCommand):
    help = "Change how a category is ranked, for unpublished years. Values not given are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--reason", required=True, metavar="TEXT", help="shown to the public")
        parser.add_argument(
            "--from-year",
            type=int,
            metavar="YEAR",
            help=f"up to {MOST_YEARS_AHEAD} years ahead; default: the year after the latest"
            " edition, or the start if there is none",
        )
        rules = parser.add_argument_group("methodology", argument_default=SUPPRESS)
        rules.add_argument("--prior-weight", type=float, metavar="C")
        rules.add_argument(
            "--prior-mean",
            type=number_or("average"),
            metavar="M|average",
            help=f"a number from 1 to 5, or {AVERAGE_EXPLAINED}",
        )
        rules.add_argument("--threshold", type=int, metavar="T")
        rules.add_argument("--half-life", type=number_or("off"), metavar="YEARS|off")

    def handle(self, *args: Any, **options: Any) -> None:
        category = find_category(options["category"])
        changes = {rule.name: options[rule.name] for rule in fields(Rules) if rule.name in options}
        before = timeline_of(category)
        methodology = set_methodology(
            category=category, reason=options["reason"], from_year=options["from_year"], **changes
        )
        refresh_live(category)
        self.stdout.write(f"{category}: {methodology}.")
        for sentence in other_versions(before, methodology):
            self.notice(sentence)
