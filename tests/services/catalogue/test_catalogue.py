"""Categories and entities."""

import pytest

from rankings.models import Category, DeletedReview, Edition, Review
from rankings.services.catalogue.categories import create_category, delete_category
from rankings.services.catalogue.entities import save_entity
from rankings.services.publishing.editions import publish_years, withdraw_edition
from rankings.services.reviews.deletion import delete_reviews
from reviewsite.refusals import Refusal
from tests.factories import make_entity


@pytest.mark.parametrize(
    ("slug", "name", "singular"),
    [("high-schools", "High schools", "high school"), ("libraries", "Libraries", "library")],
)
def test_a_categorys_words_are_guessed_from_its_slug(db, slug, name, singular):
    category = create_category(slug)
    assert (category.name, category.singular) == (name, singular)


def test_a_bad_slug_is_refused(db):
    with pytest.raises(Refusal, match="Slug: Enter a valid"):
        create_category("my films")


def test_a_category_can_be_deleted_only_once_its_editions_are_withdrawn(colleges):
    make_entity(colleges, ratings=[5])
    editions = publish_years(category=colleges, years=[2020, 2021])
    with pytest.raises(Refusal, match="Withdraw them first"):
        delete_category(colleges)
    for edition in editions:
        withdraw_edition(edition=edition, reason="A trial")
    delete_category(colleges)
    assert [model.objects.count() for model in (Category, Edition, Review)] == [0, 0, 0]


def test_an_entity_keeps_its_category_and_a_unique_id(colleges):
    elm = make_entity(colleges, external_id="1")
    with pytest.raises(Refusal, match="has that id"):
        make_entity(colleges, external_id="1")
    elm.category = create_category("schools")
    with pytest.raises(Refusal, match="cannot move"):
        save_entity(elm)


def test_the_traces_of_deleted_reviews_follow_a_change_of_id(colleges):
    elm = make_entity(colleges, external_id="old", ratings=[1])
    delete_reviews(elm.reviews.all())
    elm.external_id = "new"
    save_entity(elm)
    assert DeletedReview.objects.get().entity_external_id == "new"
