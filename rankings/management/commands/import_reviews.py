from argparse import ArgumentParser

from rankings.management.importing import ImportCommand
from rankings.models import Category, Import
from rankings.queries.publishing.years import PastYears
from rankings.services.file_fields import REVIEW_FIELDS


class Command(ImportCommand):
    help = (
        "Load reviews from a file, all or nothing. It needs a rating, and entity_id or entity. "
        f"Its fields: {', '.join(REVIEW_FIELDS)}."
    )
    kind = Import.Kind.REVIEWS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--entity", default="", metavar="NAME", help="the one entity that every row is about"
        )
        parser.add_argument(
            "--grid",
            default="",
            metavar="HEADER_START",
            help="the columns whose headers start so each rate one entity",
        )
        parser.add_argument(
            "--scale", default="", metavar="WORST,…,BEST", help="for ratings that are in words"
        )
        parser.add_argument(
            "--rescale", default="", metavar="LOW:HIGH", help="map this scale onto 1 to 5"
        )
        parser.add_argument(
            "--date-order", default="", choices=["dmy", "mdy"], help="for dates like 01/02/2020"
        )
        parser.add_argument(
            "--default-date", default="", metavar="YYYY-MM-DD", help="for rows without a date"
        )
        parser.add_argument(
            "--repeats",
            default="",
            choices=["skip", "add", "update"],
            help="for rows that equal stored reviews, or have their ids but look like others",
        )

    def next_step(self, category: Category) -> str:
        live = f"The live ranking is at /rankings/{category.slug}/live/."
        if not PastYears(category).unpublished:
            return f"{live} To open the site, run: serve"
        return (
            f"{live} Next, once every file is in, publish the past years: "
            f"publish_rankings --category {category.slug} --all-years"
        )
