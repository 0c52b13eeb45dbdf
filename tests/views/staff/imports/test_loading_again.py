"""The import pages, for a file whose rows the site has met before."""

from rankings.models import Entity, Review
from rankings.services.catalogue.entities import delete_entities


def test_an_id_that_the_form_proposed_does_not_overwrite_the_last_round(pages):
    pages.preview("ID,date,entity,rating\n1,2024-03-14,Elm,5\n")
    pages.load()
    second = "ID,date,entity,rating\n1,2025-03-14,Elm,1\n"
    assert "Use “add” under Repeats if this is a new round" in pages.preview(second)
    pages.preview(second, repeats="add")
    pages.load()
    assert sorted(Review.objects.values_list("year", "rating")) == [(2024, 5), (2025, 1)]


def test_deleted_entities_are_named_and_the_preview_brings_them_back(pages):
    file = "name\nElm\nOak\n"
    pages.preview(file, "entities")
    pages.load()
    delete_entities(Entity.objects.all())
    pages.preview(file, "entities")
    report = pages.load()
    assert "<h1>Nothing was changed</h1>" in report
    assert 'staff deleted "Elm", "Oak": 2 rows. To bring them back' in report

    assert 'name="restore_deleted"' in pages.preview(file, "entities")
    pages.post("columns", restore_deleted="")
    assert not Entity.objects.exists()
    pages.load()
    assert Entity.objects.count() == 2
