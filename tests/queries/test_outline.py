import pytest

from rankings.models import Category
from rankings.queries.outline import outline_of
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.questions import delete_question
from tests.factories import add_reviews, make_entity, make_fact, make_question


def test_a_review_renews_nothing_and_a_refresh_only_the_editions(
    colleges, django_assert_num_queries
):
    ash = make_entity(colleges)
    first = outline_of("colleges")
    add_reviews(ash, [5])
    with django_assert_num_queries(1):
        assert outline_of(colleges.pk) is first
    refresh_live(colleges)
    with django_assert_num_queries(2):
        assert outline_of(colleges.pk).stars.live.reviews == 1


def test_it_follows_questions_and_facts(colleges):
    assert outline_of(colleges.pk).questions == []
    food = make_question(colleges, "Food")
    assert outline_of(colleges.pk).questions == [food]
    delete_question(food)
    assert outline_of(colleges.pk).questions == []
    price = make_fact(colleges, "Price")
    assert outline_of(colleges.pk).facts == [price]


def test_an_unknown_category_has_none(db):
    with pytest.raises(Category.DoesNotExist):
        outline_of("nothing")
