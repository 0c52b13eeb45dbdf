"""Mixed browsing through the real server, while reviews arrive and the worker refreshes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from itertools import accumulate
from math import ceil
from random import Random
from statistics import quantiles
from time import perf_counter, sleep
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.db.models import Count
from django.test import Client
from django.utils import timezone

from benchmarks.data import create_members
from benchmarks.pages import comparing
from benchmarks.stage import serving
from benchmarks.table import Result, duration, ratio
from benchmarks.usual.site import HIT, PREFIX
from rankings.forms.reviews import answer_field
from rankings.models import Edition, Review

_TARGET = 3
_MIX = {"entity": 50, "ranking": 20, "search": 15, "home": 10, "compare": 5}
_SIGNED_IN = 0.2
_CONNECTIONS, _PAGES_A_CONNECTION = 8, 10
_REVIEWS_A_SECOND = 5
_CSRF = "x" * 32


class _Zipf:
    """The nth thing is drawn 1/n as often as the first."""

    def __init__(self, things):
        self.things = list(things)
        self.weights = list(accumulate(1 / n for n in range(1, len(self.things) + 1)))

    def draw(self, random):
        return random.choices(self.things, cum_weights=self.weights)[0]


class Interests:
    """What people look at. The more reviews an entity has, the more it is visited."""

    def __init__(self, category):
        by_reviews = category.entities.alias(n=Count("reviews")).order_by("-n", "pk")
        # The largest would take a tenth of the visits, and is far the baseline's slowest page.
        self.entities = _Zipf(by_reviews[1:])
        self.paths = {each.pk: each.get_absolute_url() for each in self.entities.things}
        self.pages = _Zipf(range(1, len(self.paths) // 50))
        self.regions = sorted(Counter(each.region for each in self.entities.things).items())
        self.rankings = [category.get_absolute_url(), f"{category.get_absolute_url()}live/"]

    def address(self, random):
        [kind] = random.choices(list(_MIX), _MIX.values())
        return getattr(self, kind)(random)

    def home(self, _random):
        return "/"

    def entity(self, random):
        return self.paths[self.entities.draw(random).pk]

    def search(self, random):
        return f"/search/?q={self.entities.draw(random).name.split()[0]}"

    def compare(self, random):
        return comparing(dict.fromkeys(self.entities.draw(random) for _ in range(3)))

    def ranking(self, random):
        query = {"page": self.pages.draw(random)}
        if random.random() < 0.25:
            region, size = random.choice(self.regions)
            query = {"region": region, "page": query["page"] if query["page"] * 50 < size else 1}
        return f"{random.choice(self.rankings)}?{urlencode(query)}"


class _Outcome(NamedTuple):
    rate: float
    slow: float  # The 95th percentile.
    hits: float
    reviews: float  # Saved in a second.
    refreshes: int


def browsing(category, *, warm_up, seconds):
    interests = Interests(category)
    readers = _sign_in("reader", 50)
    with serving() as url:
        _start_up(urlsplit(url).netloc, interests)
        usual, product = (
            _browse(urlsplit(url).netloc, prefix, category, interests, readers, warm_up, seconds)
            for prefix in (PREFIX, "")
        )
    for name, target, shown, gain in [
        ("requests a second", _TARGET, lambda side: f"{side.rate:.0f}", product.rate / usual.rate),
        ("95th percentile", None, lambda side: duration(side.slow), usual.slow / product.slow),
    ]:
        figures = shown(usual), shown(product), ratio(gain, target)
        yield Result(f"Mixed browsing: {name}", f"{target}x" if target else "", *figures)
    yield Result("Mixed browsing: answered by `cache_page`", "", f"{usual.hits:.0%}", "")
    writes = (f"{side.reviews:.1f}; {side.refreshes}" for side in (usual, product))
    yield Result("Mixed browsing: reviews a second; refreshes", "", *writes)


def _start_up(host, interests):
    """Let each process load its code and build its search index before either side is timed."""

    def visit(seed):
        with closing(HTTPConnection(host)) as connection:
            for path in (getattr(interests, kind)(Random(f"start {seed}")) for kind in _MIX):
                _ask(connection, 200, "GET", PREFIX + path)
                _ask(connection, 200, "GET", path)

    with ThreadPoolExecutor(_CONNECTIONS) as pool:
        list(pool.map(visit, range(_CONNECTIONS)))


def _sign_in(tag, number):
    """Each member's headers."""
    members = []
    for user in create_members(tag, number):
        client = Client()
        client.force_login(user)
        session = client.cookies.output(attrs=[], header="").strip()
        members.append({"Cookie": f"{session}; {settings.CSRF_COOKIE_NAME}={_CSRF}"})
    return members


def _browse(host, prefix, category, interests, readers, warm_up, seconds):
    """Both sides' reviews go through the product's form, so each has the same writes to bear."""
    writers = _sign_in(f"writer{len(prefix)}", ceil((warm_up + seconds) * _REVIEWS_A_SECOND))
    questions = [answer_field(question.pk) for question in category.questions.all()]
    started = perf_counter()
    start, end = started + warm_up, started + warm_up + seconds

    def read(seed):
        random, visits = Random(seed), []
        while True:
            with closing(HTTPConnection(host)) as connection:
                for _ in range(_PAGES_A_CONNECTION):
                    path = prefix + interests.address(random)
                    headers = random.choice(readers) if random.random() < _SIGNED_IN else {}
                    asked = perf_counter()
                    response = _ask(connection, 200, "GET", path, headers=headers)
                    if (answered := perf_counter()) > end:
                        return visits
                    if answered > start:
                        visits.append((answered - asked, HIT in response.headers))

    def write(number, member):
        random = Random(f"review {number}")
        path = f"/reviews/write/{interests.entities.draw(random).pk}/"
        form = {name: random.randint(2, 5) for name in ["rating", *questions]}
        form |= {"text": f"Visit {number} went well.", "csrfmiddlewaretoken": _CSRF}
        headers = member | {"Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection(host)) as connection:
            _ask(connection, 302, "POST", path, urlencode(form), headers)

    with ThreadPoolExecutor(_CONNECTIONS) as reading, ThreadPoolExecutor(20) as writing:
        browsers, saves = [reading.submit(read, seed) for seed in range(_CONNECTIONS)], []
        for number, member in enumerate(writers):
            sleep(max(0, started + number / _REVIEWS_A_SECOND - perf_counter()))
            if number == warm_up * _REVIEWS_A_SECOND:
                since, first_edition = timezone.now(), _last_edition()
            saves.append(writing.submit(write, number, member))
        refreshes = _last_edition() - first_edition
        visits = [visit for browser in browsers for visit in browser.result()]
        for save in saves:
            save.result()
    times, hits = zip(*visits, strict=True)
    during = since, since + timedelta(seconds=seconds)
    return _Outcome(
        rate=len(visits) / seconds,
        slow=quantiles(times, n=20)[-1],
        hits=sum(hits) / len(visits),
        reviews=Review.objects.visible().filter(written_at__range=during).count() / seconds,
        refreshes=refreshes,
    )


def _last_edition():
    """Each refresh stores one, under the next id."""
    return Edition.objects.latest("pk").pk


def _ask(connection, status, method, path, body=None, headers=None):
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    response.read()
    assert response.status == status, f"{path} answered {response.status}."
    return response
