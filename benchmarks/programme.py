"""The races in their order, run inside a scratch site by `python -m benchmarks`."""

import json
import sys
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from time import perf_counter

import django

django.setup()

from django.db import connection
from django.db.models import Count

from benchmarks import deleting, fact_files, list_editions, mixed, pages, writes
from benchmarks.data import Shape, create_list, create_reviews, settle, spread_over_years
from benchmarks.racing import Race, run_race
from benchmarks.usual import work
from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.live import refresh_live
from rankings.years import JANUARY

_QUESTIONS = ("teaching", "food", "housing", "value")


class Programme:
    """A method for each group of races. They share data, which is built when first needed."""

    def __init__(self, scale):
        self.scale = scale
        self.shape = Shape(int(1_000_000 * scale), int(20_000 * scale), int(50_000 * scale))

    @cached_property
    def colleges(self):
        return create_reviews("colleges", replace(self.shape, questions=_QUESTIONS))

    @cached_property
    def recipe(self):
        return create_list(self.colleges)

    @cached_property
    def published(self):
        """The colleges, with the editions that the races to publish would have left."""
        _publish(self.colleges, writes.YEARS)
        _publish(self.colleges, list_editions.YEARS, self.recipe.ranked_list)
        return self.colleges

    @cached_property
    def schools(self):
        entities = 5 * self.shape.entities
        shape = Shape(2 * entities, entities, largest=100, has_many_cities=True)
        return create_reviews("schools", shape)

    def publish(self):
        yield writes.publishing("Publish an edition", 3, self.colleges, work.publish_with_orm)

    def publish_list(self):
        yield list_editions.publishing(self.recipe)

    def pages(self):
        yield from pages.uncached(self.published)
        yield pages.list_filters(self.recipe.ranked_list)

    def mixed(self):
        warm_up, seconds = (15, 25) if self.scale == 1 else (5, 10)
        yield from mixed.browsing(self.published, warm_up=warm_up, seconds=seconds)

    def save(self):
        entities = self.colleges.entities
        small = entities.alias(n=Count("reviews")).filter(n=10).first()
        largest = entities.get(external_id="0")
        yield writes.saving(1, small)
        yield writes.saving(2, largest)
        yield writes.answering(small, largest)

    def delete(self):
        yield deleting.deleting(self.colleges.entities.get(external_id="0"))

    def places(self):
        yield from pages.place_filters(self.schools)

    def csv(self):
        _publish(self.schools, 3)
        yield pages.downloading(self.schools)

    def import_reviews(self):
        shape = self.shape
        yield writes.importing(Shape(shape.reviews // 5, shape.entities // 5, shape.largest // 5))

    def import_facts(self):
        yield fact_files.importing(self.shape.entities // 5)

    def simulate(self):
        yield writes.simulating()

    def ten_million(self):
        if connection.vendor == "postgresql":
            huge = spread_over_years(create_reviews("huge", self.shape), self.shape)
            name = f"Publish at {self.shape.reviews * self.shape.years:,} reviews"
            yield writes.publishing(name, 2, huge, work.publish_with_sql)


def _publish(category, years, ranked_list=None):
    """Those of the last years that are not published yet."""
    last = range(JANUARY.current_year - years, JANUARY.current_year)
    publish_years(category=category, ranked_list=ranked_list, years=last)
    refresh_live(ranked_list or category)
    settle()


if __name__ == "__main__":
    output, scale, *groups = sys.argv[1:]
    programme, results, started = Programme(float(scale)), [], perf_counter()
    for group in groups:
        for race in getattr(programme, group.replace("-", "_"))():
            results.append(run_race(race) if isinstance(race, Race) else race)
            print(f"{perf_counter() - started:4.0f} s ", " | ".join(results[-1]), file=sys.stderr)
            Path(output).write_text(json.dumps(results))
