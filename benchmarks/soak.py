"""A mixed load on the production set-up, which this starts on loopback addresses and then stops.

    python -m benchmarks.soak [--seconds 600] [--rate 20]

It fails on an error answer, on memory that keeps growing, or if `verify` finds a difference.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import django
import requests

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # For this process; the site has its own.
django.setup()

from rankings.demo import open_demo
from rankings.models import Category, Entity, Heartbeat, Job
from tests.factories import make_user
from tests.faults.scenes import wait_for_live_ranking
from tests.processes.running import wait_for
from tests.processes.servers import MailServer, PostgreSQL, Redis
from tests.processes.site import Site, public_settings
from tests.processes.visitor import Visitor

CLIENTS = 8
SHARE_OF_WRITES = 0.15
WRITES_AN_ACCOUNT = 25  # Well within the site's own limit.
STAFF_PAUSE_SECONDS = 30
GROWTH_ALLOWED = 1.1  # From the third quarter to the last. The first half fills the caches.


class Load:
    def __init__(self, proxy, *, seconds, rate):
        self.seconds, self.rate, self.answers, self.proxy = seconds, rate, [], proxy
        self.slugs = list(Category.objects.values_list("slug", flat=True))
        self.entities = list(Entity.objects.filter(closed_since=None).select_related("category"))
        accounts = 1 + int(seconds * rate * SHARE_OF_WRITES / WRITES_AN_ACCOUNT / CLIENTS)
        self.strangers = [self.visitor() for _ in range(CLIENTS)]
        self.members = [
            [self.visitor(make_user()) for _ in range(accounts)] for _ in self.strangers
        ]
        self.staff = self.visitor(make_user(is_staff=True, is_superuser=True))

    def visitor(self, user=None):
        visitor = Visitor(self.proxy.url, user, certificate=self.proxy.certificate)
        visitor.session.hooks["response"].append(self.note)
        return visitor

    def note(self, response, **_):
        self.answers.append((response.status_code, response.elapsed.total_seconds()))

    def ticks(self, pause):
        """At most one every `pause` seconds, until the time is up."""
        start = time.monotonic()
        for tick in range(int(self.seconds / pause)):
            time.sleep(max(0, start + tick * pause - time.monotonic()))
            if time.monotonic() > start + self.seconds:
                return
            yield tick

    def browse(self, client):
        random, written = Random(client), []
        for _ in self.ticks(CLIENTS / self.rate):
            member, entity = random.choice(self.members[client]), random.choice(self.entities)
            try:
                if random.random() > SHARE_OF_WRITES:
                    reader = random.choice([member, self.strangers[client]])
                    reader.get(self.some_page(random, entity))
                elif written and random.random() < 0.4:
                    member, entity = written.pop(random.randrange(len(written)))
                    if random.random() < 0.5:
                        member.delete_review(entity)
                    else:
                        member.review(entity, random.randint(1, 5), text="On second thoughts.")
                else:
                    member.review(entity, random.randint(1, 5), text="A fictional review.")
                    if (member, entity) not in written:
                        written.append((member, entity))
            except requests.RequestException as error:
                self.answers.append((type(error).__name__, 0))

    def some_page(self, random, entity):
        slug = random.choice(self.slugs)
        return random.choice(
            [
                "/",
                f"/rankings/{slug}/",
                f"/rankings/{slug}/live/?page={random.randint(1, 2)}",
                f"/rankings/{slug}/{random.randint(2019, 2024)}/",
                f"/search/?q={entity.name[:4]}",
                f"/api/v1/rankings/{slug}/live/",
                *[entity.get_absolute_url()] * 4,
            ]
        )

    def administer(self):
        slug = self.slugs[0]
        ids = [entity.external_id for entity in self.entities if entity.category.slug == slug]
        for tick in self.ticks(STAFF_PAUSE_SECONDS):
            rows = "".join(f"{one},{tick}-{n},{1 + n % 5}\n" for n, one in enumerate(ids))
            self.staff.import_reviews(slug, "entity_id,review_id,rating\n" + rows)
            for path in ["/staff/", "/admin/rankings/review/"]:
                self.staff.get(path)


def megabytes(process):
    """The resident memory of it and its children. Pages that they share count for each."""
    sizes = subprocess.check_output(["ps", "-o", "rss=", "-g", str(process.popen.pid)])
    return sum(map(int, sizes.split())) / 1024


def soak(site, *, seconds, rate):
    """Prints what happened, and returns what went wrong."""
    site.command("migrate")
    with site.attached():
        open_demo()
        services = {n: site.service(n) for n in ["web", "worker", "long-worker", "scheduler"]}
        load = Load(site.proxy(services["web"]), seconds=seconds, rate=rate)
        wait_for(Heartbeat.objects.exists, "the first sweep")
        with ThreadPoolExecutor(CLIENTS + 1) as pool:
            tasks = [pool.submit(load.browse, client) for client in range(CLIENTS)]
            tasks.append(pool.submit(load.administer))
            samples = [[*map(megabytes, services.values())] for _ in load.ticks(seconds / 40)]
        for task in tasks:
            task.result()
        for category in Category.objects.all():
            wait_for_live_ranking(category)
        faults = [f"{job} said: {job.error}" for job in Job.objects.exclude(error="")]

    statuses = Counter(status for status, _ in load.answers)
    times = quantiles([1000 * elapsed for _, elapsed in load.answers], n=100)
    print(f"{len(load.answers):,} answers in {seconds} s: {dict(statuses)}")
    print(f"Median {times[49]:.0f} ms, 99th percentile {times[98]:.0f} ms")
    faults += [f"Answered {status}." for status in statuses if status not in (200, 302)]
    for name, sizes in zip(services, zip(*samples, strict=True), strict=True):
        quarters = [median(sizes[start : start + 10]) for start in range(0, 40, 10)]
        print(f"{name}: {', '.join(f'{size:.0f}' for size in quarters)} MB, by quarter")
        if quarters[3] > quarters[2] * GROWTH_ALLOWED:
            faults.append(f"The memory of {name} kept growing.")
    print(site.command("verify"), end="")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=600, help="30 to 86,400 (default: 600)")
    parser.add_argument("--rate", type=int, default=20, help="actions a second (default: 20)")
    options = parser.parse_args()
    if not (30 <= options.seconds <= 86_400 and 1 <= options.rate <= 1000):
        parser.error("give from 30 to 86,400 seconds, and a rate from 1 to 1,000")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="reviewsite-soak-")))
        postgresql = stack.enter_context(closing(PostgreSQL(durable=True)))
        site = Site(
            folder,
            DATABASE_URL=postgresql.create_database("soak"),
            REDIS_URL=stack.enter_context(closing(Redis(folder))).url,
            EMAIL_URL=stack.enter_context(closing(MailServer())).url,
            **public_settings(),
        )
        stack.callback(site.close)
        if faults := soak(site, seconds=options.seconds, rate=options.rate):
            sys.exit("\n".join([site.output, *faults]))


if __name__ == "__main__":
    main()
