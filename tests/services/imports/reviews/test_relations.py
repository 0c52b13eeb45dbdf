import csv
import io

import pytest

from rankings.models import Category, Import, Review
from rankings.services.catalogue.categories import create_category, save_category
from rankings.services.catalogue.ready_sets import READY_SETS
from rankings.services.imports.undo import undo_import
from rankings.services.reviews.deletion import delete_reviews

HEADER = "review_id,entity,rating,relation\n"


def rows(*relations):
    return HEADER + "".join(f"{n},Elm,4,{each}\n" for n, each in enumerate(relations))


def relations(slug="schools"):
    return [tuple(each) for each in Category.objects.get(slug=slug).relations.values()]


@pytest.fixture
def schools(db):
    category = create_category("schools")
    category.stored_relations = [["student", "Pupil", True], ["parent", "Parent / carer", True]]
    return save_category(category)


def test_a_relation_is_found_by_label_or_key_in_any_case(site, schools):
    site.reviews(rows("PUPIL", " Student ", "parent/carer", "", "N/A"))
    assert site.stored("relation") == ["", "", "parent", "student", "student"]
    assert "elations" not in site.said


def test_a_few_unknown_ones_are_kept_but_not_offered_and_survive_an_export(site, schools):
    site.reviews(rows("Former pupil", "FORMER PUPIL", "Staff", "विद्यार्थी", "pupil"))
    assert 'New relations: "Former pupil", "Staff"' in site.said
    assert relations()[2:4] == [("former-pupil", "Former pupil", False), ("staff", "Staff", False)]

    export = site.export("reviews")
    keys = ["former-pupil", "former-pupil", "staff", "विद्यार्थी", "Pupil [student]"]
    assert sorted(row["relation"] for row in csv.DictReader(io.StringIO(export))) == sorted(keys)
    assert site.reviews(export) == {"unchanged": 5}
    assert site.reviews(export, category="copy") == {"added": 5}
    assert site.export("reviews", category="copy").count("former-pupil") == 2
    assert ("former-pupil", "Former pupil", False) in relations("copy")


def test_labels_survive_an_export_but_rename_nothing_in_a_category_that_exists(site, schools):
    site.reviews(rows("pupil", "PhD student"))
    export = site.export("reviews")
    site.reviews(export, category="copy")
    assert {("student", "Pupil", True), ("phd-student", "PhD student", False)} < {
        *relations("copy")
    }
    create_category("other")
    site.reviews(export, category="other")
    assert ("student", "Student", True) in relations("other")


def test_peoples_own_words_are_left_out_until_staff_list_them(site, schools):
    file = rows("pupil", "Aunt", "a@b.example", *(f"Mother of child {n}" for n in range(11)))
    assert site.reviews(file) == {"added": 14}
    assert 'left out of their reviews: "Aunt"' in site.said
    assert set(site.stored("relation")) == {"", "student"}

    schools.stored_relations.append(["aunt", "Aunt", True])
    save_category(schools)
    site.reviews(file)
    assert "aunt" in site.stored("relation")


def test_a_file_loaded_without_its_relations_gains_them_and_undoes_no_later_change(site, schools):
    file = rows("pupil", "parent")
    site.reviews(file, "--map", "relation=")
    site.reviews("review_id,entity,rating\n1,Elm,2\n")
    assert site.reviews(file) == {"updated": 1, "superseded": 1}
    assert site.stored("rating", "relation") == [(2, ""), (4, "student")]


def test_a_deleted_review_stays_deleted_whatever_its_relation(site, schools):
    site.reviews("entity,rating,text\nElm,4,Too loud\n")
    delete_reviews(Review.objects.all())
    assert site.reviews("entity,rating,text,relation\nElm,4,Too loud,pupil\n") == {"unchanged": 1}


def test_columns_are_found_by_the_categorys_words_for_places(site):
    READY_SETS["courses"].create()
    site.entities("Course,Faculty,Department,Town\nLogic,Arts,Philosophy,Ayr\n", category="courses")
    assert ",Logic,Philosophy,Arts," in site.export("entities", category="courses")


def test_a_word_for_the_wider_place_may_be_city_and_an_export_still_loads(site):
    words = {"region_singular": "city", "city_singular": "district"}
    READY_SETS["schools"].create(**words)
    site.entities("Name,City,District\nElm,Leeds,Hyde Park\n")
    export = site.export("entities")
    assert ",Elm,Hyde Park,Leeds," in export
    assert site.entities(export) == {"unchanged": 1}


def test_a_category_without_places_reads_none(site):
    words = ("region_singular", "region_plural", "city_singular", "city_plural")
    category = READY_SETS["schools"].create(**dict.fromkeys(words, ""))
    site.entities("name,city,region\nElm,Ayr,North\n")
    site.reviews("name,rating,city\nOak,4,Ayr\n")
    assert [entity.place for entity in category.entities.all()] == ["", ""]


def test_an_undo_gives_back_relations_and_drops_those_that_it_added(site, schools):
    site.reviews(rows("pupil", "Tutor"))
    assert site.reviews(rows("Aunt", "parent")) == {"updated": 2}
    save_category(Category.objects.get())  # No review has "tutor" now, but the undo needs it.
    undo_import(Import.objects.latest("pk"), by=None)
    assert site.stored("relation") == ["student", "tutor"]
    assert [key for key, _, _ in relations()] == ["student", "parent", "tutor"]
