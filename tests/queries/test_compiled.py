from datetime import UTC, datetime

import pytest
from django.db import connection
from django.db.models import F, Value
from django.db.models.functions import Length

from rankings.models import Entity, Review
from reviewsite.compiled import compiled_once
from tests.factories import make_entity


@compiled_once
def names(ids, category, *, order="name"):
    entities = Entity.objects.filter(category=category, pk__in=ids, locked=False)
    return entities.order_by(order).values_list("name", flat=True)


def test_one_statement_serves_any_values_in_any_order_and_number(colleges):
    ash, birch, cedar = (make_entity(colleges, name) for name in ("Ash", "Birch", "Cedar"))
    assert names([cedar.pk], colleges.pk) == ["Cedar"]
    assert names({cedar, ash}, colleges) == ["Ash", "Cedar"]
    assert names([ash, birch], colleges, order="-name") == ["Birch", "Ash"]
    assert names([], colleges) == names([ash], 0) == names([10**30], colleges) == []
    assert names.sliced(slice(1, 2), [ash, birch, cedar], colleges) == ["Birch"]
    assert names.sliced(slice(1, 1), [ash, birch, cedar], colleges) == []
    assert names.first([birch, cedar], colleges) == "Birch"
    assert names.first([birch], 0) is None


def test_models_come_whole_with_what_is_related_and_added(colleges, django_assert_num_queries):
    @compiled_once
    def since(moment):
        reviews = Review.objects.filter(written_at__gte=moment)
        added = {"letters": Length("entity__name"), "odd": F("rating") % Value(2)}
        return reviews.select_related("entity__category", "reply").annotate(**added)

    make_entity(colleges, "Ash", ratings=[5], year=2020)
    make_entity(colleges, "Birch", ratings=[4], year=2019)
    noon = datetime(2020, 1, 1, 12, tzinfo=UTC)
    with django_assert_num_queries(1):
        [review] = since(noon)
        assert (review.written_at, review.letters, review.odd) == (noon, 3, 1)
        assert review.entity.locked is False
        assert review.entity.category.relations == colleges.relations
        assert not hasattr(review, "reply")


@compiled_once
def named(*, name):
    return Entity.objects.filter(name=name).values_list("name", flat=True)


@pytest.mark.parametrize("name", ["ash", "O'Neil", "100%s", "a\\", "' OR ''='", "$1", "ash\n"])
def test_text_in_a_form_stays_text(colleges, name):
    for each in ("Birch", name):
        make_entity(colleges, each)
    assert [named(name=name) for _ in range(3)] == [[name]] * 3


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's driver does it itself.")
def test_postgresql_keeps_the_plan_of_a_compiled_query_and_of_no_other(colleges):
    for _ in range(3):
        named(name="kept_plan")
        Entity.objects.filter(name="other_plan").count()
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements WHERE statement ~ '_plan'")
        [(statement,)] = cursor.fetchall()
    assert "= 'kept_plan'" in statement
