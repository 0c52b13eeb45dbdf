import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from unittest.mock import Mock, patch
from weakref import ref

import pytest
from django.core.cache import cache

from rankings.analyses import advice
from rankings.caching.results import cached, forget_everything, forget_in_this_process
from rankings.models import Entity, SiteProfile
from tests.factories import make_entity
from tests.services.moderating import write


@pytest.fixture
def _keep_the_frame():
    """Here, results expire when they are declared to."""


def counting(**declared):
    """A cached function that returns how often it has run."""
    runs = []

    @cached(**declared)
    def count(*which, **inputs):
        runs.append(None)
        return len(runs)

    return count


@pytest.mark.parametrize("shared", [False, True])
def test_one_result_is_kept_until_what_it_depends_on_changes(shared):
    versions = {"elm": 1, "oak": 1}
    count = counting(depends_on=versions.get, most=2, shared=shared)
    assert [count("elm"), count("oak"), count("elm")] == [1, 2, 1]
    versions["elm"] = 2
    assert [count("elm"), count("oak")] == [3, 2]
    assert [count("elm", top=5), count("elm", top=5), count("elm")] == [4, 4, 5]
    forget_everything()
    assert count("elm") == 6


@pytest.mark.parametrize("shared", [False, True])
def test_a_result_expires(time_machine, shared):
    time_machine.move_to("2026-03-01 12:00", tick=False)
    count = counting(seconds=5, shared=shared)
    count()
    time_machine.shift(4)
    assert count() == 1
    time_machine.shift(2)
    assert count() == 2


def test_a_cached_page_follows_a_profile_that_another_process_saved(client, colleges, time_machine):
    time_machine.move_to(time.time(), tick=False)
    client.get("/rankings/colleges/")
    SiteProfile.objects.create(name="Campus Voices")
    assert "Campus Voices" not in client.get("/rankings/colleges/").text
    time_machine.shift(6)
    assert "Campus Voices" in client.get("/rankings/colleges/").text


def test_the_result_that_was_used_longest_ago_makes_room():
    count = counting(most=2)
    assert [count(letter) for letter in "abacab"] == [1, 2, 1, 3, 1, 4]


def test_one_function_cannot_take_the_room_of_another():
    quiet, crawled = counting(most=2), counting(most=2)
    quiet("home")
    for page in range(1000):
        crawled(page)
    assert (quiet("home"), crawled(0)) == (1, 1001)


def test_only_a_shared_result_reaches_another_process():
    here, there = counting(shared=True), counting(shared=True)
    assert [here("a"), here("b"), there("b")] == [1, 2, 2]
    cache.clear()
    here, there = counting(), counting()
    assert [here("a"), here("b"), there("b")] == [1, 2, 1]


def test_a_process_forgets_its_own_results_alone():
    own, shared = counting(), counting(shared=True)
    own(), shared()
    forget_in_this_process()
    assert (own(), shared()) == (2, 1)


def test_a_model_counts_by_its_id_and_is_not_kept():
    count, entity = counting(most=2), Entity(pk=1)
    assert [count([entity]), count([Entity(pk=2)]), count([Entity(pk=1)])] == [1, 2, 1]
    watched = ref(entity)
    del entity
    assert watched() is None


def test_a_failure_is_not_kept_and_brings_back_no_old_result():
    work = cached()(Mock(side_effect=["old", LookupError, "new"]))
    assert work(version=1) == "old"
    with pytest.raises(LookupError):
        work(version=2)
    assert work(version=2) == "new"


def test_threads_make_a_result_once():
    make = Mock(side_effect=lambda _: time.sleep(0.05))
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(cached()(make), ["index"] * 8))
    assert make.call_count == 1


def test_a_slow_result_holds_up_no_other():
    started, finish = Event(), Event()

    @cached(most=2)
    def page(name):
        started.set()
        return name == "quick" or finish.wait(5)

    with ThreadPoolExecutor(1) as threads:
        slow = threads.submit(page, "slow")
        started.wait(5)
        page("quick")
        finish.set()
        assert slow.result()


def test_a_back_test_is_run_again_only_after_a_change(admin_client, colleges, visitor):
    elm = make_entity(colleges, ratings=[4, 5])
    with patch.object(advice, "run_backtest", wraps=advice.run_backtest) as run_backtest:
        admin_client.get("/staff/choose/colleges/")
        admin_client.get("/staff/choose/colleges/")
        assert run_backtest.call_count == 1
        write(visitor, elm)
        admin_client.get("/staff/choose/colleges/")
        assert run_backtest.call_count == 2
