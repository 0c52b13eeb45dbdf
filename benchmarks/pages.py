"""The races that go through a web server. Their time is one over the requests a second."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from math import ceil
from time import perf_counter
from urllib.parse import urlsplit

from django.test import Client

from benchmarks.racing import Race
from reviewsite.accounts.models import User

CONNECTIONS = 4
SECONDS_A_ROUND = 1.5


def serving(url, edition, entity):
    client = Client()
    client.force_login(User.objects.create_user("reader@example.com", display_name="Reader"))
    member = {"Cookie": client.cookies.output(attrs=[], header="").strip()}
    ranking = edition.get_absolute_url()
    last = f"{ranking}?page={ceil(edition.ranked / 50)}"
    for name, target, path, headers, read in [
        ("Ranking page, first", 8, ranking, {}, _ranking),
        ("Ranking page, last", 8, last, {}, _ranking),
        ("Ranking page, signed in", 2, ranking, member, _ranking),
        ("The largest entity's page", 2, entity.get_absolute_url(), {}, _entity),
        ("API ranking page", 3, f"/api/v1{ranking}", {}, _api),
    ]:
        sides = (partial(_load, url, prefix + path, headers, read) for prefix in ("/usual", ""))
        yield Race(name, target, *sides, rounds=3, is_served=True)


def _load(url, path, headers, read, _number):
    started = perf_counter()

    def visit():
        with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
            served = 0
            while not served or perf_counter() < started + SECONDS_A_ROUND:
                connection.request("GET", path, headers=headers)
                response = connection.getresponse()
                body = response.read()
                assert response.status == 200, f"{path} answered {response.status}."
                served += 1
            return served, body

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        visits = [each.result() for each in [pool.submit(visit) for _ in range(CONNECTIONS)]]
    seconds = (perf_counter() - started) / sum(served for served, _ in visits)
    return seconds, read(visits[0][1].decode())


def _ranking(html):
    return re.findall(r"<tbody>.+</tbody>|Reader", html, re.DOTALL)


def _entity(html):
    return re.findall(r'class="big-score">[\d.]+|From [\d,]+ reviews|Reader \d+(?=</bdi>)', html)


def _api(text):
    rows = json.loads(text)["results"]
    return [(row["rank"], row["entity"]["id"], round(row["score"], 6)) for row in rows]
