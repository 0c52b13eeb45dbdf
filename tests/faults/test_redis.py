from contextlib import contextmanager
from datetime import timedelta

import pytest

from rankings.models import Edition, Review
from reviewsite.cache import ForgivingRedisCache
from tests.factories import make_user
from tests.faults.scenes import end_the_year, make_elm, wait_for_live_ranking
from tests.processes.running import wait_for
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow

PAGES = ["/", "/rankings/colleges/live/", "/search/?q=elm", "/api/v1/rankings/colleges/live/"]


@contextmanager
def emptied(redis):
    redis.client.flushall()
    yield
    redis.client.flushall()  # With whatever was queued meanwhile.


@pytest.mark.parametrize(
    "fault",
    [lambda redis: redis.stopped(), lambda redis: redis.frozen(), emptied],
    ids=["stopped", "frozen", "emptied"],
)
def test_the_site_does_without_redis_and_jobs_catch_up(production, redis, fault):
    elm = make_elm()
    services = [production.service(name) for name in ["worker", "long-worker", "scheduler", "web"]]
    url = services[-1].url
    assert Visitor(url, make_user()).review(elm, 4).status_code == 302
    wait_for_live_ranking(elm.category)

    with fault(redis):
        end_the_year()
        for visitor in [Visitor(url, make_user()) for _ in range(4)]:
            responses = [visitor.review(elm, 1), *map(visitor.get, PAGES)]
            assert [response.status_code for response in responses] == [302, 200, 200, 200, 200]
            assert max(response.elapsed for response in responses) < timedelta(seconds=3)
        assert Review.objects.filter(rating=1).count() == 4
        assert _guessing_is_stopped(url, make_user())

    wait_for(Edition.objects.published().exists, "the edition that fell due meanwhile")
    wait_for_live_ranking(elm.category)
    assert all(service.is_running for service in services)


def _guessing_is_stopped(url, user):
    guesser = Visitor(url)
    form = guesser.form("/accounts/login/", "password")
    answers = (guesser.send(form, login=user.email, password=f"guess {n}") for n in range(30))
    return any("too many" in answer.text.lower() for answer in answers)


def test_clearing_the_cache_leaves_the_queue(redis):
    cache = ForgivingRedisCache([redis.url], {"KEY_PREFIX": "cache"})
    cache.set("analysis", 1)
    redis.client.lpush("quick", "a message")
    assert redis.client.dbsize() == 2
    cache.clear()
    assert redis.client.keys() == [b"quick"]
