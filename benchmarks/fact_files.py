"""The race to import a file of facts, shaped like a public one: five figures for ten years."""

import csv
from functools import partial
from io import StringIO
from itertools import islice, product

import numpy as np
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import Count, Sum

from benchmarks.data import create_entities, settle
from benchmarks.racing import Race, timed
from rankings.models import Fact, FactValue

_YEARS = range(2014, 2024)
_FACTS = {  # The highest value, and the decimals.
    "students": (50_000, 0),
    "price": (60_000, 2),
    "earnings": (150_000, 0),
    "completion": (1, 4),
    "score": (1600, 1),
}


def importing(entities):
    path = settings.DATA_DIR / f"facts-{entities}.csv"
    random = np.random.default_rng(0)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["entity_id", "year", *(f"fact:{slug}" for slug in _FACTS)])
        for year, entity in product(_YEARS, range(entities)):
            cells = (f"{random.uniform(0, top):.{places}f}" for top, places in _FACTS.values())
            writer.writerow([entity, year, *cells])
    sides = (partial(_import, side, path, entities) for side in (_usual, _command))
    name = f"Import {entities * len(_YEARS) * len(_FACTS):,} values of facts"
    return Race(name, 2, *sides, rounds=1, warm_ups=0, with_memory=True)


@transaction.atomic
def _usual(category, path):
    """It checks nothing, looks for no repeats, and cannot be undone."""
    entities = dict(category.entities.values_list("external_id", "pk"))
    facts = {f"fact:{s}": Fact.objects.create(category=category, slug=s).pk for s in _FACTS}
    with path.open(newline="") as file:
        values = (
            FactValue(
                fact_id=fact_id,
                entity_id=entities[row["entity_id"]],
                year=int(row["year"]),
                number=float(row[column]),
            )
            for row in csv.DictReader(file)
            for column, fact_id in facts.items()
        )
        while batch := list(islice(values, 2000)):
            FactValue.objects.bulk_create(batch)


def _command(category, path):
    quiet = {"stdout": StringIO(), "stderr": StringIO()}
    call_command("import_facts", str(path), category=category.slug, **quiet)


def _import(load, path, entities, number):
    category, _ = create_entities(f"facts{load.__name__}-{number}", entities)
    settle()
    seconds = timed(load, category, path)
    values = FactValue.objects.filter(fact__category=category).values_list("fact__slug", "year")
    sums = values.annotate(Count("entity"), Sum("number")).order_by("fact__slug", "year")
    return seconds, [(*key, round(total, 4)) for *key, total in sums]
