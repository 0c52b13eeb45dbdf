import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rankings.models import Review, Tally
from rankings.models.tally import STAR_FIELDS
from tests.clock import current_year
from tests.factories import make_user
from tests.faults.scenes import make_elm, wait_for_live_ranking
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow

CLIENTS, STEPS, RESENDS = 32, 12, 2


def insist(write, *values):
    """A starved machine refuses some writers, who are told to send their form again."""
    response = write(*values)
    for _ in range(RESENDS):
        if response.status_code == 503:
            time.sleep(int(response.headers["Retry-After"]))
            response = write(*values)
    return response


@pytest.mark.parametrize("kind", ["embedded", "production"])
def test_a_crowd_writes_edits_and_deletes_reviews_of_one_entity(request, kind):
    site = request.getfixturevalue(kind)
    elm = make_elm()
    if kind == "embedded":
        urls = [site.serve().url]
    else:
        site.service("worker")
        site.service("long-worker")
        site.service("scheduler")
        urls = [site.service("web").url for _ in range(2)]
    visitors = [Visitor(urls[n % len(urls)], make_user()) for n in range(CLIENTS)]

    def act(number):
        """Returns the rating that this visitor is left with."""
        visitor, random, rating = visitors[number], Random(number), None
        for _ in range(STEPS):
            if rating and random.random() < 0.35:
                response, rating = insist(visitor.delete_review, elm), None
            else:
                rating = random.randint(1, 5)
                response = insist(visitor.review, elm, rating)
            assert response.status_code == 302
        return rating

    with ThreadPoolExecutor(CLIENTS) as pool:
        ratings = list(pool.map(act, range(CLIENTS)))

    expected = {
        one.user.pk: rating for one, rating in zip(visitors, ratings, strict=True) if rating
    }
    assert dict(Review.objects.exclude(user=None).values_list("user", "rating")) == expected
    tally = Tally.objects.values_list(*STAR_FIELDS).get(entity=elm, year=current_year())
    assert tally == tuple(Counter(ratings)[stars] for stars in range(1, 6))
    wait_for_live_ranking(elm.category)
    assert "ERROR" not in site.output
