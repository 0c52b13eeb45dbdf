"""Pages that have not been asked for before, one request at a time, without a web server."""

import csv
import json
import re
from functools import partial
from html import unescape
from io import StringIO
from random import Random
from time import perf_counter
from urllib.parse import urlencode

from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory

from benchmarks.data import create_members
from benchmarks.racing import Race, digest
from benchmarks.usual.site import HIT, PREFIX
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.writing import save_review

_ROUNDS, _WARM_UPS = 25, 6
_REQUESTS = _ROUNDS + _WARM_UPS
_site = WSGIHandler()


def uncached(category):
    live, latest = category.editions.live().get(), category.editions.published().latest("year")
    entities = Random(0).sample(list(category.entities.order_by("pk")), 5 * _REQUESTS)
    shown, compared = entities[:_REQUESTS], entities[_REQUESTS:]
    words = list(dict.fromkeys(entity.name.split()[0] for entity in entities))
    largest = category.entities.get(external_id="0").get_absolute_url()
    for name, addresses in {
        "Ranking page": _pages_of(live.get_absolute_url()),
        "Entity page": [entity.get_absolute_url() for entity in shown],
        "Later reviews of the largest entity": _pages_of(largest),
        "Search page": [f"/search/?q={word}" for word in words],
        "Compare page": [comparing(compared[n::_REQUESTS][:3]) for n in range(_REQUESTS)],
    }.items():
        yield _beside_usual(f"{name}, uncached", addresses)
    first = f"/api/v1{latest.get_absolute_url()}"
    sides = (partial(_follow_api, [prefix + first]) for prefix in (PREFIX, ""))
    yield _race("API ranking page, uncached", None, *sides)

    # It has one address. A new review, which it must show, makes it a new page.
    members = create_members("home", _REQUESTS)

    def review(number):
        save_review(user=members[number], entity=shown[number], rating=4, text="I liked it.")

    addresses = [f"/?visit={number}" for number in range(_REQUESTS)]
    yield _beside_usual("Home page, uncached", addresses, before_round=review)
    refresh_live(category)


def list_filters(ranked_list):
    """Beside the star ranking's page. A list's may take twice as long, a ratio of 0.5."""
    plain = ranked_list.category.editions.published().latest("year").get_absolute_url()
    live = f"{ranked_list.get_absolute_url()}live/"
    filters = "fact.fact-0.min=700&fact.fact-1.max=1300"
    addresses = [
        f"{live}weights/?weight.fact.fact-0={n}&weight.fact.fact-7=40&{filters}&page={n + 1}"
        for n in range(_REQUESTS)
    ]
    name = "List page with filters and own weights, beside a star ranking's"
    return _beside_unfiltered(name, _pages_of(plain), addresses)


def place_filters(category):
    """Each request is for another place."""
    live, entities = category.editions.live().get(), category.entities.order_by("pk")
    path, size = live.get_absolute_url(), f"{live.ranked:,}"
    cities = list(dict(entities.values_list("region", "city")).items())
    for number, levels in enumerate([("region",), ("region", "city")]):
        first = number * _REQUESTS
        places = [dict(zip(levels, place, strict=False)) for place in cities[first:]]
        addresses = [f"{path}?{urlencode(place)}" for place in places]
        name = f"Filter {size} by {levels[-1]}, beside an unfiltered page"
        yield _beside_unfiltered(name, _pages_of(path, first), addresses)


def downloading(category):
    """Each round is of another edition, so that no file has been made before."""
    editions = list(category.editions.published().order_by("year"))
    addresses = [f"{edition.get_absolute_url()}download.csv" for edition in editions]
    sides = (partial(_visit, _csv_rows, addresses, prefix) for prefix in (PREFIX, ""))
    name = f"A ranking's CSV of {editions[-1].ranked:,}, uncached"
    return Race(name, 3, *sides, rounds=len(editions), warm_ups=0)


def comparing(entities):
    return "/compare/?" + "&".join(f"id={entity.pk}" for entity in entities)


def _pages_of(path, skip=0):
    return [f"{path}?page={skip + number + 1}" for number in range(_REQUESTS)]


def _race(name, target, *sides, **options):
    return Race(name, target, *sides, rounds=_ROUNDS, warm_ups=_WARM_UPS, **options)


def _beside_usual(name, addresses, **options):
    usual = partial(_visit, _marked_values, addresses, PREFIX)
    product = partial(_visit, _words, addresses, "")
    return _race(name, None, usual, product, agree=_shows_all, **options)


def _beside_unfiltered(name, plain, filtered):
    sides = (partial(_visit, _has_rows, addresses, "") for addresses in (plain, filtered))
    return _race(name, 0.5, *sides)


def _visit(read, addresses, prefix, number):
    path = prefix + addresses[number]
    environ = RequestFactory(headers={"host": "localhost"}).get(path).environ
    started = perf_counter()
    response = _site(environ, lambda status, headers: None)
    body = b"".join(response)
    response.close()
    seconds = perf_counter() - started
    assert response.status_code == 200, f"{path} answered {response.status_code}."
    assert HIT not in response, f"{path} was cached."
    return seconds, read(body.decode("utf-8-sig"))


def _words(html):
    return re.findall(r"\w+(?:[.,]\d+)*", unescape(re.sub(r"<[^>]*>", " ", html)))


def _marked_values(html):
    """The words that the usual page has in <data>, for each of its sections."""
    marked = (re.findall(r"<data>(.*?)</data>", part) for part in html.split("<section>"))
    return [_words(" ".join(values)) for values in marked if values]


def _shows_all(sections, words):
    """Whether the product's page has each section's words, in their order."""

    def has(section):
        rest = iter(words)
        return all(word in rest for word in section)

    return bool(sections) and all(map(has, sections))


def _has_rows(html):
    return 'name="id"' in html  # A row's box, to compare it.


def _follow_api(addresses, number):
    seconds, page = _visit(json.loads, addresses, "", number)
    addresses.append(page["next"].removeprefix("http://localhost"))
    rows = page["results"]
    return seconds, [(row["rank"], row["entity"]["id"], round(row["score"], 6)) for row in rows]


def _csv_rows(text):
    return digest(list(csv.reader(StringIO(text))))
