"""Visit the pages of a site, write a review, and run the commands that only read."""

import os
import subprocess
import sys
import time
from math import ceil
from pathlib import Path
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
django.setup()

from django.contrib import admin
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.data import Shape, create_reviews, settle
from benchmarks.racing import peak_megabytes, timed
from benchmarks.table import duration
from rankings.caching.results import forget_everything
from rankings.demo import open_demo
from rankings.models import Category, Edition
from reviewsite.accounts.models import User

SHAPES = {
    "usual": [Shape(100_000, 10_000, 300)],
    "large": [Shape(1_000_000, 20_000, 50_000)],
    "many-entities": [Shape(500_000, 200_000, 1000, years=3)],
    "one-entity": [Shape(500_000, 1, 500_000)],
    "many-categories": [Shape(1000, 100, 100, years=3)] * 100,
    "many-years": [Shape(300_000, 10_000, 5000, years=30)],
}


def fill(name):
    if name == "demo":
        open_demo()
        return
    for number, shape in enumerate(SHAPES[name]):
        create_reviews(f"kind-{number}", shape)
    time_command("publish_rankings", "--all-years")
    settle()


def public_pages(live, entity):
    slug, page = live.category.slug, entity.get_absolute_url()
    ranking, word = f"/rankings/{slug}/", entity.search_name.split()[-1]
    others = live.standings.filter(position__lte=4).values_list("entity", flat=True)
    yield from ("/", "/about/", "/sitemap.xml", "/accounts/login/", "/accounts/signup/")
    yield from (ranking, f"{ranking}live/?page={ceil(live.ranked / 50)}")
    yield from (f"{ranking}?region={entity.region}", f"{ranking}live/download.csv")
    yield from (f"{ranking}methodology/", f"{ranking}unreviewed/")
    yield from (f"/search/?q={query}" for query in (entity.search_name, word, word[0], "zzzz"))
    yield from (f"/search/suggestions/?q={word[:2]}", f"/reviews/write/{entity.pk}/")
    yield "/compare/?" + "&".join(f"id={pk}" for pk in others)
    last = ceil(entity.reviews.visible().count() / 10)
    yield from (page, f"{page}?page={last}", f"{page}?stars=1")
    for sort in ("helpful", "highest", "lowest"):
        yield from (f"{page}?sort={sort}", f"{page}?sort={sort}&page={ceil(last / 2)}")
    api, reviews = "/api/v1", f"/api/v1/entities/{entity.pk}/reviews/"
    yield from (f"{api}/categories/", f"{api}/categories/{slug}/editions/", f"{api}/schema/")
    yield from (f"{api}{ranking}", f"{api}{ranking}live/?region={entity.region}")
    yield from (f"{api}/entities/{tail}" for tail in ("", f"?q={word}", f"{entity.pk}/"))
    yield from (f"{reviews}?sort={sort}" for sort in ("newest", "helpful", "lowest"))
    yield from (f"{api}/categories/{slug}/{tail}" for tail in ("", "methodologies/"))
    yield from (f"{api}/", f"{api}/docs/", f"{api}/reviews/{entity.reviews.visible().first().pk}/")


def staff_pages(live, entity):
    slug = live.category.slug
    yield from ("/", entity.get_absolute_url(), "/reviews/mine/", "/accounts/")
    yield from (f"/staff/{page}" for page in ("", "simulator/", "imports/", "moderation/"))
    yield from ("/accounts/notices/", f"/suggest/{slug}/", "/api/v1/me/", "/api/v1/me/reviews/")
    yield from (f"/staff/moderation/{page}/" for page in ("hidden", "suspended"))
    yield from (f"/admin/rankings/{model}/add/" for model in ("category", "entity"))
    yield f"/staff/choose/{slug}/preview/?prior_weight=7"
    analyses = ("compare", "stability", "choose", "manipulation")
    yield from (f"/staff/{page}/{slug}/" for page in analyses)
    yield from (f"/staff/compare/{slug}/{entity.pk}/", f"/api/v1/categories/{slug}/comparison/")
    yield from ("/admin/", f"/admin/rankings/entity/?q={entity.search_name}")
    yield from ("/admin/rankings/review/?q=zzzz", "/admin/rankings/review/?status__exact=hidden")
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        if instance := model._default_manager.first():
            yield reverse(f"{name}_change", args=[instance.pk])


def time_page(client, path, who):
    def get():
        response = client.get(path, follow=True)
        assert response.status_code == 200, f"{path} answered {response.status_code}."
        response.getvalue()

    forget_everything()
    with CaptureQueriesContext(connection) as queries:
        cold = timed(get)
    count = len(queries)
    warm = median(timed(get) for _ in range(3 if cold < 1 else 1))
    print(f"| {who} `{path}` | {duration(cold)} | {duration(warm)} | {count} queries |")


def time_writes(client, entity):
    own = f"/api/v1/entities/{entity.pk}/my-review/"
    other = f"/api/v1/reviews/{entity.reviews.visible().first().pk}/"
    as_json = {"content_type": "application/json"}
    for what, send, path, data, options in [
        ("write", client.post, f"/reviews/write/{entity.pk}/", {"rating": 4}, {}),
        ("edit", client.put, own, {"rating": 5}, as_json),
        ("delete", client.delete, own, "", {}),
        ("vote", client.put, f"{other}vote/", {}, as_json),
        ("report", client.post, f"{other}report/", {"reason": "spam"}, as_json),
    ]:
        started = time.perf_counter()
        status = send(path, data, **options).status_code
        assert status < 400, f"{path} answered {status}."
        print(f"| {what} `{path}` | {duration(time.perf_counter() - started)} | | |")


def time_command(*arguments):
    manage = Path(__file__).parents[1] / "manage.py"
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen([sys.executable, manage, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, peak_megabytes(process.pid))
        time.sleep(0.02)
    assert process.returncode == 0, f"{arguments} failed."
    print(
        f"| `{' '.join(arguments)}` | {duration(time.perf_counter() - started)} | | {peak:.0f} MB |"
    )


def tour():
    live = Edition.objects.live().filter(ranked_list=None).latest("reviews")
    entity = live.standings.latest("reviews").entity
    stranger, owner = (Client(headers={"Host": "localhost"}) for _ in range(2))
    email = f"survey-{time.time()}@example.com"
    owner.force_login(User.objects.create_superuser(email, display_name="Survey"))
    for path in public_pages(live, entity):
        time_page(stranger, path, "visitor")
    for path in staff_pages(live, entity):
        time_page(owner, path, "staff")
    time_writes(owner, entity)
    print(f"| This process, which served those pages | | | {peak_megabytes():.0f} MB |")
    exports = ("export_entities", "export_reviews", "export_rankings")
    for command in (*exports, "compare_methods", "advise_methodology"):
        time_command(command, "--category", live.category.slug)
    time_command("simulate")
    time_command("verify")


if __name__ == "__main__":
    print("| What | Cold | Warm | Cost |\n| --- | ---: | ---: | ---: |")
    if sys.argv[1:]:
        fill(sys.argv[1])
    if not Category.objects.exists():
        sys.exit("This site has no category to tour.")
    tour()
