"""Files that name entities which staff have deleted."""

import pytest

from rankings.models import Entity, Import, Review
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.merging import merge_entities
from rankings.services.imports.undo import undo_import
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.writing import save_review

ENTITIES = "id,name,city,about\n1,Elm,Ayr,Old\n2,Oak,Bath,New\n"
REVIEWS = {
    "ids": "entity,review_id,rating\nElm,a,1\nElm,b,2\nElm,c,3\n",
    "reviewers": "entity,userId,rating\nElm,a,1\nElm,b,2\nElm,c,3\n",
    "neither": "entity,rating\nElm,1\nElm,2\nElm,3\n",
}


@pytest.mark.parametrize("file", [ENTITIES, "name,city,about\nElm,Ayr,Old\nOak,Bath,New\n"])
def test_deleted_entities_are_named_and_come_back_only_when_asked(site, file):
    site.entities(file)
    before = sorted(Entity.objects.values_list("external_id", "name", "city", "description"))
    delete_entities(Entity.objects.all())
    assert site.entities(file) == {"unchanged": 2}
    assert 'deleted "Elm", "Oak": 2 rows. To bring them back, add --restore-deleted.' in site.said
    assert not Entity.objects.exists()

    assert site.entities(file, "--restore-deleted") == {"added": 2}
    assert (
        sorted(Entity.objects.values_list("external_id", "name", "city", "description")) == before
    )
    assert site.entities(file, "--restore-deleted") == {"unchanged": 2}
    undo_import(Import.objects.filter(changed_anything=True).latest("pk"), by=None)
    assert site.entities(file) == {"unchanged": 2}
    assert not Entity.objects.exists()


@pytest.mark.parametrize("entities_first", [False, True])
@pytest.mark.parametrize("kind", REVIEWS)
def test_only_the_reviews_that_went_with_the_entity_come_back(site, kind, entities_first):
    site.entities(ENTITIES)
    site.reviews(REVIEWS[kind])
    before = list(Review.objects.filter(rating=3).values_list("key", "written_at"))
    hide_reviews(reviews=Review.objects.filter(rating=1), reason="spam", by=None)
    delete_reviews(Review.objects.filter(rating=2))
    delete_entities(Entity.objects.filter(name="Elm"))
    if entities_first:
        site.entities(ENTITIES, "--restore-deleted")
    assert site.reviews(REVIEWS[kind]) == {"unchanged": 3}
    assert 'staff deleted "Elm"' in site.said

    options = ["--restore-deleted", "--repeats", "skip"]
    resaved = REVIEWS[kind].replace(",", ";")
    assert site.reviews(resaved, *options, create=False) == {"added": 1, "unchanged": 2}
    assert site.stored("entity__external_id", "entity__city", "rating") == [("1", "Ayr", 3)]
    assert site.stored("key", "written_at") == before
    delete_reviews(Review.objects.all())
    assert site.reviews(REVIEWS[kind], *options) == {"unchanged": 3}


def test_a_visitors_review_does_not_come_back_from_an_export(site, visitor):
    site.entities(ENTITIES)
    save_review(user=visitor, entity=Entity.objects.get(name="Elm"), rating=5)
    exported = site.export("reviews")
    delete_entities(Entity.objects.all())
    assert site.reviews(exported, "--restore-deleted") == {"unchanged": 1}
    assert [entity.name for entity in Entity.objects.all()] == ["Elm"]


@pytest.mark.parametrize("header", ["review_id", "text"])
def test_entities_that_were_merged_and_then_deleted_come_back_apart(site, header):
    site.reviews(file := f"entity,{header},rating\nElm,a,1\nOak,b,2\n")
    elm, oak = Entity.objects.order_by("name")
    merge_entities(keep=elm, duplicates=[oak], by=None)
    delete_entities(Entity.objects.filter(pk=elm.pk))
    assert site.reviews(file, "--restore-deleted") == {"added": 2}
    assert site.stored() == [("Elm", 1), ("Oak", 2)]


@pytest.fixture
def untidy_oak(site):
    """Its id was typed with two spaces, which a file's cell is read without."""
    site.reviews("entity_id,entity,rating\n1,Elm,1\nB 2,Oak,2\n")
    Entity.objects.filter(name="Oak").update(external_id="B  2")
    return Entity.objects.get(name="Oak")


def test_an_untidy_id_follows_a_merge(site, untidy_oak):
    merge_entities(keep=Entity.objects.get(name="Elm"), duplicates=[untidy_oak], by=None)
    assert site.reviews("entity_id,rating\nB  2,5\n") == {"added": 1}
    assert site.stored() == [("Elm", 1), ("Elm", 2), ("Elm", 5)]


def test_an_untidy_id_that_was_deleted_and_added_again_takes_reviews(site, untidy_oak):
    delete_entities(Entity.objects.filter(name="Oak"))
    Entity.objects.create(category=untidy_oak.category, external_id="B  2", name="New Oak")
    assert site.reviews("entity_id,rating\nB  2,5\n") == {"added": 1}
    assert site.stored() == [("Elm", 1), ("New Oak", 5)]


def test_a_deleted_review_of_an_untidy_id_stays_deleted(site, untidy_oak):
    delete_reviews(untidy_oak.reviews.all())
    assert site.reviews("entity_id,rating\nB  2,2\n", "--repeats", "skip") == {"unchanged": 1}
