"""SQLite has no statistics here, so it plans for a small site as it would for a large one."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.models import Review
from rankings.queries.moderation.queue import hidden_reviews, referred_reviews
from rankings.services.reviews.tallies import count_reviews
from tests.factories import make_user

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Its plans follow its data.")


@pytest.mark.parametrize(
    "work",
    [
        lambda: referred_reviews().count(),
        lambda: hidden_reviews(make_user()).count(),
        lambda: count_reviews(Review.objects.filter(pk__gt=1000)),
    ],
)
def test_finding_a_few_reviews_does_not_read_them_all(db, work):
    with CaptureQueriesContext(connection) as queries:
        work()
    with connection.cursor() as cursor:
        plan = cursor.execute(f"EXPLAIN QUERY PLAN {queries[-1]['sql']}").fetchall()
    assert [step for *_, step in plan if re.match("SCAN.*( |rankings_)review", step)] == []
