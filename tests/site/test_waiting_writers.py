"""A writer without a place to wait in, behind another request and behind a job."""

import time
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial

import pytest
from django.db import transaction

from rankings.models import CategoryState
from rankings.services.write_lock import begin_change, take_turns
from reviewsite.waiting import writes
from reviewsite.waiting.room import GRACE, NoTurn, Room
from reviewsite.waiting.writes import limited_waits, unlimited_waits, waiting_at_most
from tests.holding import elsewhere, uncommitted

pytestmark = pytest.mark.django_db(transaction=True)

LONG = 60


@pytest.fixture(autouse=True)
def _no_place(monkeypatch):
    monkeypatch.setattr(writes, "room", Room(threads=1))
    monkeypatch.setattr(writes, "PATIENCE", LONG)


def write(category, waits):
    with waits(), transaction.atomic():
        begin_change(category.pk)


@contextmanager
def behind(category, hold, waits=nullcontext):
    """A request's write, while `hold` keeps the category and a refresh is next in line."""
    with ExitStack() as finishing, uncommitted(hold, waits):
        finishing.enter_context(elsewhere(partial(write, category, unlimited_waits)))
        time.sleep(0.1)
        yield finishing.enter_context(elsewhere(partial(write, category, limited_waits)))


def version(category):
    return CategoryState.objects.get(pk=category.pk).version


def test_it_outwaits_a_slow_request(colleges):
    before = version(colleges)
    with behind(colleges, partial(begin_change, colleges.pk), limited_waits) as request:
        assert not wait([request], timeout=2 * GRACE).done
    assert version(colleges) == before + 3


def test_it_gives_up_on_a_request_that_never_ends(colleges, monkeypatch):
    monkeypatch.setattr(writes, "PATIENCE", 1.5 * GRACE)
    hold = partial(begin_change, colleges.pk)
    with pytest.raises(NoTurn), behind(colleges, hold, limited_waits) as request:
        request.result(timeout=LONG / 2)


@pytest.mark.parametrize("waited", [False, True])
def test_it_gives_up_soon_on_a_job(colleges, waited):
    def hold():
        with waiting_at_most(LONG) if waited else nullcontext():
            take_turns([colleges.pk])

    write(colleges, limited_waits)  # A request had the last turn before it.
    with pytest.raises(NoTurn), behind(colleges, hold) as request:
        request.result(timeout=LONG / 2)
