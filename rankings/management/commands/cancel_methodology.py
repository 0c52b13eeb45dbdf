from argparse import ArgumentParser
from typing import Any

from rankings.management.base import SiteCommand, find_category, find_series
from rankings.models.ranked_list import title_of
from rankings.queries.publishing.methodologies import timeline_of
from rankings.services.publishing.methodologies import cancel_methodology
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = (
        "Cancel a change of methodology or recipe that is scheduled for a year that has not begun."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--list", metavar="SLUG", help="cancel a change of its recipe")
        parser.add_argument("--from-year", required=True, type=int, metavar="YEAR")
        parser.add_argument("--reason", required=True, metavar="TEXT", help="shown to the public")

    def handle(self, *args: Any, **options: Any) -> None:
        series = find_series(find_category(options["category"]), options["list"])
        title, year = title_of(series), options["from_year"]
        setter = "set_list" if options["list"] else "set_methodology"
        before = timeline_of(series)
        if not (methodology := before.scheduled_for(year)):
            years = ", ".join(str(each.from_year) for each in before.scheduled) or "none"
            raise Refusal(
                f"{title} has no change from {year} that has yet to begin. Years with one:"
                f" {years}. To undo a change that has begun, use `{setter}`."
            )
        cancel_methodology(methodology=methodology, reason=options["reason"])
        after = timeline_of(series)
        self.stdout.write(f"{title}: {methodology.from_label} will use {after.in_force(year)}.")
        for other in after.scheduled:
            self.notice(f"Still scheduled: {other}.")
