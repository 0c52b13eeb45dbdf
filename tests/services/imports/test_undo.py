import html

import pytest

from rankings.models import Edition, Entity, Import, Review, Standing, Vote
from rankings.services.catalogue.entities import save_entity
from rankings.services.imports.undo import undo_import
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.publishing.verification import find_differences
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.writing import save_review
from reviewsite.refusals import Refusal

HEADER = "entity,review_id,rating,date,text\n"


def undo_latest():
    record = Import.objects.in_effect().filter(changed_anything=True).last()
    undo_import(record, by=None)
    assert list(find_differences(record.category)) == []


def entities():
    return [row | {"version": None} for row in Entity.objects.values()]


def test_what_was_added_goes_and_what_was_changed_is_restored(site):
    site.reviews(HEADER + "Elm,1,1,2018-01-01,Old\n")
    before = list(Review.objects.values()), entities()
    site.reviews(HEADER + "Elm,1,5,2019-01-01,New\nOak,2,4,2019-01-01,\n")
    site.entities("name,city\nElm,Ayr\nAsh,Bath\n")
    undo_latest()
    undo_latest()
    assert (list(Review.objects.values()), entities()) == before
    assert Edition.objects.live().get().reviews == 1


def test_the_same_file_or_a_mended_one_then_loads_as_new(site):
    file = "entity,rating\nElm,5\nOak,4\n"
    for again in (file, file, file.replace("4", "3")):
        assert site.reviews(again) == {"added": 2}
        assert site.reviews(again) == {"unchanged": 2}
        undo_latest()


def test_an_entity_with_other_reviews_stays_and_so_do_editions(site, visitor):
    site.reviews(HEADER + "Elm,1,1,2018-01-01,\nOak,2,4,2018-01-01,\n")
    site.command("publish_rankings", "--year", 2018)
    published = Standing.objects.filter(edition__year=2018).order_by("rank")
    numbers = list(published.values_list("rank", "score"))
    Vote.objects.create(review=Review.objects.get(rating=4), user=visitor)
    save_review(user=visitor, entity=Entity.objects.get(name="Elm"), rating=5)
    undo_latest()
    assert site.stored() == [("Elm", 5)]
    assert Entity.objects.count() == 1
    assert list(published.values_list("rank", "score")) == numbers


def test_an_undo_is_no_way_round_moderation(site):
    site.reviews(HEADER + "Elm,1,1,2018-01-01,Rude\n")
    site.reviews(file := HEADER + "Elm,1,2,2018-01-01,Ruder\nElm,2,5,2018-01-01,Spam\n")
    delete_reviews(Review.objects.filter(text="Ruder"))
    hide_reviews(reviews=Review.objects.all(), reason="spam", by=None)
    undo_latest()
    assert site.reviews(file) == {"unchanged": 2}
    assert site.stored() == []


def test_whoever_reported_a_review_that_goes_is_told(site, visitor):
    site.reviews("entity,rating\nElm,5\n")
    report_review(user=visitor, review=Review.objects.get(), reason="spam")
    undo_latest()
    assert [notice.text for notice in visitor.notices.all()] == [
        "The review of Elm that you reported has been deleted."
    ]


def test_only_the_latest_import_can_be_undone(site):
    for name in ("Elm", "Oak"):
        site.entities(f"name\n{name}\n")
    with pytest.raises(Refusal, match="Only the latest"):
        undo_import(Import.objects.earliest("pk"), by=None)


def edit(name, **values):
    entity = Entity.objects.get(name=name)
    vars(entity).update(values)
    save_entity(entity)


def test_a_later_edit_by_hand_is_kept_and_reported(site, admin_client):
    site.entities("id,name,city,region\n1,Elm,Ayr,North\n")
    site.entities("id,name,city,region\n1,Elm,Bath,South\n2,Oak,Ely,\n3,Ash,,\n")
    edit("Elm", city="Cork", description="Typed")
    edit("Oak", city="")
    undo_latest()
    assert sorted(Entity.objects.values_list("name", "city", "region", "description")) == [
        ("Elm", "Cork", "North", "Typed"),
        ("Oak", "", "", ""),
    ]
    page = admin_client.get(Import.objects.latest("pk").get_absolute_url())
    assert 'stay as edited: "Elm" (city), "Oak" (city).' in html.unescape(page.text)
