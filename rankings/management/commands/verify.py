from argparse import ArgumentParser
from typing import Any

from rankings.management.base import SiteCommand
from rankings.models import Category
from rankings.queries.publishing.editions import editions_by_category, editions_by_list
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.verification import (
    find_differences,
    finish_merges,
    repair_tallies,
)
from reviewsite.refusals import Refusal


class Command(SiteCommand):
    help = "Check the tallies against the reviews, and recompute every edition from its inputs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--repair", action="store_true", help="first rebuild wrong tallies, and finish merges"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        differences = 0
        for category in Category.objects.all():
            if options["repair"]:
                self.notice(f"{category}: tallies rebuilt: {repair_tallies(category):,}.")
                if finished := finish_merges(category):
                    self.notice(f"{category}: merges finished: {finished:,}.")
                refresh_live(category)
            for difference in find_differences(category):
                self.notice(difference)
                differences += 1
        if differences:
            raise Refusal(
                f"Differences found: {differences:,}. `verify --repair` mends tallies and merges;"
                " an edition is mended by publishing a correction, or from a backup."
            )
        checked = editions_by_category()
        editions = sum(len(each.on_record) for each in (*checked, *editions_by_list()))
        self.stdout.write(
            f"No differences. Categories checked: {len(checked):,}; editions: {editions:,}."
        )
