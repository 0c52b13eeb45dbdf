"""What happens on SQLite between the pieces of a refresh."""

from contextlib import contextmanager
from itertools import count

import pytest
from django.db import connection

from rankings.models import Edition, Entity, ListStanding, Standing
from rankings.queries.publishing.editions import editions_of
from rankings.services.catalogue.categories import delete_category
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.merging import merge_entities
from rankings.services.publishing import live, piecewise
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.verification import find_differences
from tests.clock import current_year
from tests.factories import add_reviews, make_entity
from tests.holding import elsewhere
from tests.lists import make_list

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="There, no reviewer waits for it."),
]


@pytest.fixture
def trees(colleges, monkeypatch):
    """Three entities, the best first, that the live ranking lacks. Each will be a piece."""
    monkeypatch.setattr(piecewise, "PIECE_ROWS", 1)
    return [make_entity(colleges, ratings=[stars]) for stars in (5, 4, 3)]


@pytest.fixture
def after_the_first_piece(monkeypatch):
    def plan(event):
        short_write, pieces = piecewise.short_write, count()

        @contextmanager
        def interrupted():
            if next(pieces) == 1:
                with elsewhere(event):  # Which could not write if the refresh held the lock.
                    pass
            with short_write():
                yield

        monkeypatch.setattr(piecewise, "short_write", interrupted)

    return plan


def ranked(edition):
    return list(edition.rows.order_by("position").values_list("entity", flat=True))


def test_nobody_sees_a_part_and_a_review_meanwhile_is_ranked_next(
    colleges, trees, after_the_first_piece
):
    before = colleges.editions.live().get()

    def look_and_review():
        half_stored = Standing.objects.get().edition_id
        assert half_stored not in [each.pk for each in editions_of(colleges).stored]
        assert colleges.editions.live().get() == before
        add_reviews(trees[2], [5] * 9)

    after_the_first_piece(look_and_review)
    a, b, c = (each.pk for each in trees)
    assert ranked(refresh_live(colleges)) == [a, b, c]
    assert ranked(refresh_live(colleges)) == [c, a, b]
    assert (Edition._base_manager.count(), Standing.objects.count()) == (2, 6)


def test_entities_may_be_deleted_and_merged_meanwhile(colleges, trees, after_the_first_piece):
    first, second, third = trees

    def change():
        merge_entities(keep=first, duplicates=[second], by=None)
        delete_entities(Entity.objects.filter(pk=third.pk))

    after_the_first_piece(change)
    assert ranked(refresh_live(colleges)) == [first.pk, second.pk, None]
    assert ranked(refresh_live(colleges)) == [first.pk]
    assert not list(find_differences(colleges))


def test_it_starts_again_if_a_year_is_published_meanwhile(colleges, trees, after_the_first_piece):
    after_the_first_piece(lambda: publish_year(category=colleges, year=current_year() - 1))
    edition = refresh_live(colleges)
    assert edition.previous == colleges.editions.published().get()
    assert [row.previous_rank for row in edition.rows.order_by("position")] == [1, 2, 3]


def test_it_ends_if_the_category_is_deleted_meanwhile(colleges, trees, after_the_first_piece):
    after_the_first_piece(lambda: delete_category(colleges))
    assert live._refresh(colleges) == []
    assert not Edition._base_manager.exists()


def test_what_a_dead_worker_left_is_cleared_away_for_lists_too(
    colleges, trees, after_the_first_piece
):
    def die():
        raise SystemError

    ranked_list = make_list(colleges, {"reviews": 100})
    add_reviews(trees[2], [5] * 9)
    after_the_first_piece(die)
    with pytest.raises(SystemError):
        refresh_live(colleges)
    assert not list(find_differences(colleges))
    assert ranked(refresh_live(ranked_list)) == [trees[n].pk for n in (2, 0, 1)]
    assert (Standing.objects.count(), ListStanding.objects.count()) == (3, 6)
