"""The races in their order, run inside a scratch site by `python -m benchmarks`."""

import sys
from pathlib import Path

import django

django.setup()

from django.db import connection
from django.db.models import Count

from benchmarks import fact_files, list_editions, list_pages, pages, writes
from benchmarks.data import Shape, create_reviews, settle, spread_over_years
from benchmarks.racing import HEADER, peak_megabytes, run_race
from benchmarks.usual import work
from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.live import refresh_live
from rankings.years import JANUARY


def races(url, scale, groups):
    shape = Shape(int(1_000_000 * scale), int(20_000 * scale), int(50_000 * scale))
    if {"publish", "pages", "save"} & groups:
        category = create_reviews("colleges", shape)
        largest = category.entities.get(external_id="0")
    if "publish" in groups:
        yield writes.publishing("Publish an edition", 3, category, work.publish_with_orm)
    if "publish-list" in groups:
        yield list_editions.publishing(shape.entities)
    if "pages" in groups:
        publish_years(category=category, years=[JANUARY.current_year - 2, JANUARY.current_year - 1])
        refresh_live(category)
        settle()
        yield from pages.serving(url, category.editions.published().latest("year"), largest)
    if "list-pages" in groups:
        yield from list_pages.rendering(shape.entities)
    if "save" in groups:
        small = category.entities.alias(n=Count("reviews")).filter(n=10).first()
        yield writes.saving(1, small)
        yield writes.saving(2, largest)
        yield writes.answering(small, largest)
    if "simulate" in groups:
        yield writes.simulating()
    if "import" in groups:
        yield writes.importing(shape, rounds=1)
    if "import-facts" in groups:
        yield fact_files.importing(shape.entities)
    if "ten-million" in groups and connection.vendor == "postgresql":
        huge = spread_over_years(create_reviews("huge", shape), shape)
        name = f"Publish at {shape.reviews * shape.years:,} reviews"
        yield writes.publishing(name, 2, huge, work.publish_with_sql)


if __name__ == "__main__":
    url, server, scale, *groups = sys.argv[1:]
    print(HEADER)
    for race in races(url, float(scale), set(groups)):
        print(run_race(race))
    children = Path(f"/proc/{server}/task/{server}/children").read_text().split()
    peaks = ", ".join(f"{peak_megabytes(pid):.0f}" for pid in [server, *children])
    print(f"\nPeak MB of the server's processes: {peaks}.")
