"""What looks at every category asks the database no more often for many than for two."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.caching.results import forget_everything
from rankings.models import Assessment
from rankings.services.catalogue.categories import create_category
from rankings.services.jobs.sweep import sweep
from rankings.services.publishing.editions import publish_year
from tests.factories import add_reviews, make_entity, make_fact
from tests.lists import make_list

PAGES = ["/staff/", "/staff/imports/", "/staff/moderation/", "/admin/"]


def add_categories(slugs, user, time_machine):
    """Each has a list, an edition that has drifted, and a year that has just fallen due."""
    time_machine.move_to("2025-06-01T12:00Z")
    categories = [create_category(slug) for slug in slugs]
    entities = [make_entity(each, ratings=[4], year=2024) for each in categories]
    time_machine.move_to("2026-01-02T12:00Z")
    for category, entity in zip(categories, entities, strict=True):
        ranked_list = make_list(category, {make_fact(category, "Size", {entity: 5}): 100})
        publish_year(category=category, year=2024)
        publish_year(category=category, ranked_list=ranked_list, year=2024)
        add_reviews(entity, [1], year=2024)
        Assessment.objects.create(category=category, prior_weight=10, by=user)


def count_queries(client):
    counts = Counter()
    sweep()  # It queues the jobs that are owed.
    for name in [*PAGES, "sweep"]:
        forget_everything()
        for state in ("cold", "warm"):
            with CaptureQueriesContext(connection) as queries:
                if name == "sweep":
                    sweep()
                else:
                    assert client.get(name).status_code == 200
            counts[name, state] = len(queries)
    return counts


@pytest.mark.django_db
def test_queries_do_not_grow_with_categories(client, admin_user, time_machine):
    add_categories(["ants", "bees"], admin_user, time_machine)
    client.force_login(admin_user)
    with_two = count_queries(client)
    add_categories(["cats", "dogs"], admin_user, time_machine)
    assert count_queries(client) == with_two
    assert "4 published editions now differ" in client.get("/staff/").text
