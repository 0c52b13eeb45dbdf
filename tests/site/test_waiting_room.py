from contextlib import ExitStack, suppress

import pytest

from reviewsite.waiting.room import GRACE, MOMENT, PATIENCE, TO_FINISH, NoTurn, Room


@pytest.fixture
def standing():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.mark.parametrize(("threads", "places"), [(1, 0), (2, 1), (3, 2), (4, 3), (24, 18)])
def test_however_many_come_a_thread_is_left_for_pages(standing, threads, places):
    room = Room(threads)
    waits = [standing(room.waiting(n % 7)) for n in range(100)]
    assert waits.count(PATIENCE) == places


def test_a_line_that_is_stuck_leaves_a_place_for_another(standing):
    room = Room(4)
    assert [standing(room.waiting("colleges")) for _ in range(3)] == [PATIENCE, PATIENCE, GRACE]
    with suppress(NoTurn), room.waiting("colleges"):
        raise NoTurn
    assert standing(room.waiting("colleges")) == MOMENT
    assert [standing(room.waiting("schools")) for _ in range(2)] == [PATIENCE, GRACE]


@pytest.mark.parametrize(("served", "wait"), [("colleges", GRACE), ("schools", MOMENT)])
def test_a_line_is_stuck_only_until_one_of_its_own_is_served(standing, served, wait):
    room = Room(1)
    with suppress(NoTurn), room.waiting("colleges"):
        raise NoTurn
    with room.waiting(served):
        pass
    assert standing(room.waiting("colleges")) == wait


def test_a_request_that_has_begun_to_save_may_finish(standing):
    room = Room(4)
    for _ in range(10):
        standing(room.waiting("database"))
    assert standing(room.waiting("database", is_half_done=True)) == TO_FINISH


def test_a_place_is_free_again_after_any_failure():
    room = Room(2)
    for error in (NoTurn, ValueError):
        with suppress(error), room.waiting("colleges"):
            raise error
    with room.waiting("colleges") as seconds:
        assert seconds == PATIENCE
