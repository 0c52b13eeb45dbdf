"""How often search finds what was meant, and how quickly, beside `icontains` and `pg_trgm`."""

import sys
from collections import Counter
from functools import partial
from io import StringIO
from itertools import accumulate, takewhile
from math import inf
from random import Random
from string import ascii_lowercase
from time import perf_counter, process_time

import django

django.setup()

import numpy as np
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Q

from benchmarks.data import settle
from benchmarks.table import duration
from rankings.caching.results import forget_in_this_process
from rankings.folding import fold
from rankings.models import Category, Entity, Import
from rankings.queries.search.entities import search_entities
from rankings.queries.search.index import name_index
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.entities import save_entity
from rankings.services.imports.entities.writing import add_entities
from rankings.services.write_lock import begin_change

HEADER = (
    "| Entities | Search | One typing error | Alias | Median time"
    " | CPU: 95th percentile | CPU after an edit | CPU of the first |\n"
    "| ---: | --- | ---: | ---: | ---: | ---: | ---: | ---: |"
)
_SIZES = {10_000: 10, 200_000: 50}  # With the target, in milliseconds.
_QUERIES = 500  # Of each kind. A baseline gets as many as it answers in its time.
_BASELINE_SECONDS = 3
_SHOWN = 20
_SYLLABLES = [a + b + c for a in "bcdfghklmnprstvw" for b in "aeiou" for c in ["", *"lnrs"]]
_FORMS = [
    *("{} College", "{} University", "University of {}", "{} High School", "{} {} High School"),
    *(
        "{} State University-{}",
        "{} {} Academy",
        "St. {} School of {}",
        "{} Institute of {} and {}",
    ),
]


def report(scale, path):
    """The lines of the table. With a file of entities, for those in place of made-up ones."""
    yield f"\n{HEADER}"
    if path:
        call_command(
            "import_entities", path, category="search", stdout=StringIO(), stderr=StringIO()
        )
        yield from _rows(Category.objects.get(slug="search"), _SIZES[10_000])
        return
    category, random = create_category("search"), Random(0)
    for size, target in _SIZES.items():
        with transaction.atomic():
            record = Import.objects.create(category=category)
            count = int(size * scale) - category.entities.count()
            add_entities(record, _made_up(count, random))
            begin_change(category.pk, entities=True)
        yield from _rows(category, target)


def _made_up(count, random):
    """A few words are in many names and most in few, as in real lists."""
    words = ["".join(random.choices(_SYLLABLES, k=random.randint(2, 3))) for _ in range(count)]
    weights = list(accumulate(1 / (rank + 50) for rank in range(count)))
    entities = []
    for _ in range(count):
        *own, city, nickname = map(str.title, random.choices(words, cum_weights=weights, k=5))
        name = random.choice(_FORMS).format(*own)
        alias = random.choice(["", "", "", "", f"{own[0]} {nickname}", own[0][:3] + nickname])
        entities.append(Entity(name=name, aliases=alias, city=city, region=city[:2].upper()))
    return entities


def _mistyped(name, random):
    """With one letter added, dropped or changed, or two swapped, anywhere in it."""
    at, letter = random.randrange(len(name)), random.choice(ascii_lowercase)
    before, here, after = name[:at], name[at], name[at + 1 :]
    slips = [letter + here + after, after, letter + after, after[:1] + here + after[1:]]
    typed = before + random.choice(slips)
    return typed if fold(typed) != fold(name) else _mistyped(name, random)


def _questions(category):
    """Pairs of what is typed and the name that is meant: misspelt names, and unique aliases."""
    random = Random(1)
    rows = list(category.entities.order_by("pk").values_list("name", "aliases"))
    names = [name for name, _ in random.sample(rows, min(_QUERIES, len(rows)))]
    owners = Counter(key for row in rows for key in set(map(fold, "\n".join(row).splitlines())))
    aliases = [
        (alias, name)
        for name, lines in rows
        for alias in lines.splitlines()
        if owners[fold(alias)] == 1 and sum(map(str.isalpha, alias)) >= 6
    ]
    typos = [(_mistyped(name, random), name) for name in names]
    return typos, random.sample(aliases, min(_QUERIES, len(aliases)))


def _rows(category, target):
    questions, size = _questions(category), f"{category.entities.count():,}"
    baselines = {"`icontains`": _icontains}
    if connection.vendor == "postgresql":
        _index_trigrams(category)
        baselines["`pg_trgm`"] = _trigrams
    settle()
    for label, search in baselines.items():
        shares, times = _measure(partial(search, category), questions, seconds=_BASELINE_SECONDS)
        yield _row(size, label, *shares, duration(np.median(times[:, 0])), "", "", "")

    forget_in_this_process()
    _, (_, built) = _timed(name_index)
    shares, times = _measure(partial(_product, category), questions, seconds=inf)
    slow, edited = np.percentile(times[:, 1], 95), _after_edits(category)
    missed = f", missed {target} ms" if max(slow, edited) > target / 1000 else ""
    figures = map(duration, (np.median(times[:, 0]), slow, edited, built))
    yield _row(size, f"This site{missed}", *shares, *figures)


def _row(*cells):
    return f"| {' | '.join(cells)} |"


def _timed(work, *arguments):
    """Its result, with the seconds that passed and this process's seconds of CPU."""
    wall, cpu = perf_counter(), process_time()
    return work(*arguments), (perf_counter() - wall, process_time() - cpu)


def _measure(search, questions, *, seconds):
    """The times are of the misspelt names, which are the harder work."""
    shares, times = [], []
    for asked in questions:
        hits, deadline = [], perf_counter() + seconds
        for typed, meant in takewhile(lambda _, end=deadline: perf_counter() < end, asked):
            found, taken = _timed(search, typed)
            hits.append(meant in found[:3])
            if asked is questions[0]:
                times.append(taken)
        shares.append(f"{np.mean(hits):.1%} of {len(hits)}" if hits else "")
    return shares, np.array(times)


def _after_edits(category):
    times = []
    for entity in category.entities.order_by("pk")[:5]:
        entity.name += " Quay"
        save_entity(entity)
        found, (_, cpu) = _timed(_product, category, entity.name)
        assert entity.name in found
        times.append(cpu)
    return np.median(times)


def _product(category, typed):
    return [entity.name for entity in search_entities(typed, category=category).entities[:_SHOWN]]


def _icontains(category, typed):
    found = category.entities.filter(Q(name__icontains=typed) | Q(aliases__icontains=typed))
    return [entity.name for entity in found.order_by("name")[:_SHOWN]]


def _index_trigrams(category):
    """Each name and alias is a row of its own, which is how trigrams do best."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
        cursor.execute("DROP TABLE IF EXISTS trigrams")
        cursor.execute(
            "CREATE TABLE trigrams AS SELECT name,"
            " unnest(name::text || string_to_array(aliases, E'\\n')) AS text"
            f" FROM rankings_entity WHERE category_id = {category.pk}"
        )
        cursor.execute("CREATE INDEX ON trigrams USING gin (text gin_trgm_ops)")


def _trigrams(category, typed):
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT name FROM trigrams WHERE text %% %s ORDER BY text <-> %s LIMIT %s",
            [typed, typed, _SHOWN],
        )
        return [name for (name,) in cursor]


if __name__ == "__main__":
    for line in report(float(sys.argv[1]), sys.argv[2]):
        print(line)
