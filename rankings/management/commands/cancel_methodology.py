from argparse import ArgumentParser
from typing import Any

from rankings.management.base import SiteCommand, find_category
from rankings.services.publishing.methodologies import cancel_methodology
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = "Cancel a change of methodology that is scheduled for a year that has not begun."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--from-year", required=True, type=int, metavar="YEAR")
        parser.add_argument("--reason", required=True, metavar="TEXT", help="shown to the public")

    def handle(self, *args: Any, **options: Any) -> None:
        category, year = find_category(options["category"]), options["from_year"]
        scheduled = {each.from_year: each for each in category.methodologies.scheduled()}
        if year not in scheduled:
            years = ", ".join(map(str, scheduled)) or "none"
            raise Refusal(
                f"{category} has no change from {year} that has yet to begin. Years with one:"
                f" {years}. To undo a change that has begun, use `set_methodology`."
            )
        cancel_methodology(methodology=scheduled.pop(year), reason=options["reason"])
        self.stdout.write(f"{category}: {year} will use {category.methodologies.in_force(year)}.")
        for other in scheduled.values():
            self.notice(f"Still scheduled: {other}.")
