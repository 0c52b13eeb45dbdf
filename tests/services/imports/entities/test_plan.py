import pytest

from rankings.models import Category, Entity
from rankings.services.catalogue.entities import delete_entities, save_entity
from rankings.services.catalogue.merging import merge_entities


def stored(*fields):
    return list(Entity.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))


def test_a_file_creates_the_category_and_says_which_column_fed_what(site):
    file = "School ID,School Name,Town,STATE,url,About,x\n00123,Élm,Ayr,TX,elm.example,Old,1\n"
    assert site.entities(file) == {"added": 1}
    assert stored("external_id", "name", "city", "region", "website", "description") == [
        ("00123", "Élm", "Ayr", "TX", "https://elm.example", "Old")
    ]
    assert stored("search_name") == ["elm"]
    assert 'city: column "Town"' in site.said
    assert 'Created the category "schools"' in site.said


def test_a_known_id_is_updated_in_the_files_columns_alone(site):
    site.entities("id,name,city\n1,Elm,Ayr\n2,Oak,Bath\n")
    assert site.entities("id,name\n1,Elm High\n2,Oak\n") == {"updated": 1, "unchanged": 1}
    assert stored("name", "city", "search_name")[0] == ("Elm High", "Ayr", "elm high")


def test_two_different_rows_cannot_share_an_id(site):
    assert site.entities("id,name\n1,Elm\n1,Elm\n") == {"added": 1, "superseded": 1}
    message = site.refuses(site.entities, "id,name\n2,Oak\n2,Ash\n")
    assert 'Line 3, column "id": "2" is also the id of "Oak" on line 2' in message


def test_namesakes_without_ids_stay_apart_in_any_order(site):
    rows = ["Elm,Ayr,a", "Elm,Ayr,b", "Elm,Bath,", "1984,,", "1984,,"]
    assert site.entities("\n".join(["name,city,about", *rows])) == {"added": 5}
    assert site.entities("\n".join(["name,city,about", *rows[::-1]])) == {"unchanged": 5}
    ids = stored("external_id")
    assert not any(id_.isdigit() for id_ in ids)
    site.entities("\n".join(["name,city,about", *rows]), category="others")
    assert stored("external_id") == ids * 2


def test_a_row_without_an_id_finds_the_one_entity_that_it_fits(site):
    site.reviews("entity,rating\nElm,5\n")
    assert site.entities("name,city\nElm,Ayr\n") == {"updated": 1}
    assert site.entities("name,city,region\nElm,Ayr,TX\n") == {"updated": 1}
    assert site.entities("name,city\nElm,Bath\n") == {"added": 1}
    assert '"Elm" fits 2 entities' in site.refuses(site.entities, "name,about\nElm,Which?\n")


def test_two_rows_that_fit_one_entity_are_not_guessed_between(site):
    site.entities("id,name\n7,Elm\n")
    message = site.refuses(site.entities, "name,city\nElm,Ayr\nElm,Bath\n")
    assert '2 rows could each be the stored "Elm", whose id is "7"' in message


@pytest.mark.parametrize(
    "file", ["name\nElm\nOak\nAsh\nFir\n", "id,name\n1,Elm\n2,Oak\n3,Ash\n4,Fir"]
)
def test_a_file_imported_again_undoes_nothing_that_staff_did(site, file):
    site.entities(file)
    elm, oak, ash, fir = Entity.objects.order_by("pk")
    elm.name = "Elm High"
    save_entity(elm)
    delete_entities(Entity.objects.filter(pk=oak.pk))
    merge_entities(keep=fir, duplicates=[ash], by=None)
    assert site.entities(file) == {"unchanged": 3, "superseded": 1}
    assert sorted(Entity.objects.listed().values_list("name", flat=True)) == ["Elm High", "Fir"]
    assert 'staff deleted "Oak": 1 row' in site.said
    assert "staff merged the entity into another: 1 row" in site.said


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (
            "label,city\nElm,Ayr\n",
            'with --map name=COLUMN. The file\'s columns are "label", "city".',
        ),
        ("name,name\nElm,Oak\n", '"name" and "name (2)" could each be the name'),
        ("name,city\n,Ayr\n", 'Line 2, column "name": The name is empty'),
        ("name,closed_since\nElm,closed\n", "not a year"),
        (f"name\n{'x' * 301}\n", "The limit is 300"),
        ("name\n", "no rows below its header"),
    ],
)
def test_a_bad_file_does_not_even_create_the_category(site, file, message):
    assert message in site.refuses(site.entities, file)


def test_a_list_of_names_may_hold_commas_and_words_that_look_like_headers(site):
    site.entities("Name\nElm, Ayr\nCollege\nOak\n")
    assert stored("name") == ["Elm, Ayr", "College", "Oak"]


def test_a_dry_run_reports_and_changes_nothing(site):
    assert site.entities("name\nElm\n", "--dry-run") == {"added": 1}
    assert not Category.objects.exists()


def test_a_slug_must_fit_in_an_address(site):
    assert "Slug" in site.refuses(site.entities, "name\nElm\n", category="../my schools")
