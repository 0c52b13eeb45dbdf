"""The city and region in a file of reviews."""

from itertools import permutations

import pytest

from rankings.models import Entity
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.merging import merge_entities

NAMESAKES = "school,city,rating\nElm,Northby,5\nElm,Southby,1\nOak,Northby,3\n"
KNOWN = "id,name,city,region\n1,Elm,Ayr,TX\n2,Elm,Ayr,OH\n3,Elm,Bath,TX\n4,Oak,Ayr,TX\n"
BY_CITY = "--map", "city=city"


def placed(site):
    return site.stored("entity__name", "entity__city", "rating")


@pytest.mark.parametrize(("header", "field"), [("city", "city"), ("State", "region")])
def test_one_new_name_in_two_places_is_asked_about(site, header, field):
    message = site.refuses(site.reviews, NAMESAKES.replace("city", header), "--skip-invalid")
    assert '"Elm" is in both "Northby" and "Southby"' in message
    assert f"--map {field}=COLUMN" in message


def test_a_mapped_city_makes_namesakes_that_other_files_find_again(site):
    site.reviews(NAMESAKES, *BY_CITY)
    assert placed(site) == [("Elm", "Northby", 5), ("Elm", "Southby", 1), ("Oak", "Northby", 3)]
    assert site.reviews(NAMESAKES, *BY_CITY) == site.reviews(NAMESAKES) == {"unchanged": 3}
    assert site.entities("name,city\nElm,Southby\nElm,Northby\n") == {"unchanged": 2}


def test_an_ignored_city_makes_none(site):
    site.reviews(NAMESAKES, "--map", "city=")
    assert placed(site) == [("Elm", "", 1), ("Elm", "", 5), ("Oak", "", 3)]


def test_between_known_namesakes_the_place_chooses_unasked(site):
    site.entities(KNOWN)
    site.reviews("school,town,state,rating\nElm,AYR,OH,2\nElm,Bath,,3\nElm,NA,OH,4\nOak,,,5\n")
    assert site.stored("entity__external_id", "rating") == [("2", 2), ("2", 4), ("3", 3), ("4", 5)]


@pytest.mark.parametrize("city", ["Ayr", "Cork", ""])
def test_a_place_that_does_not_choose_leaves_a_bad_row(site, city):
    site.entities(KNOWN)
    file = f"school,city,rating\nElm,{city},2\n"
    assert "entities, with the ids" in site.refuses(site.reviews, file, create=False)


def test_a_known_name_in_another_place(site):
    site.entities(KNOWN)
    file = "school,city,rating\nOak,Cork,2\n"
    assert '"Oak" is in both "Ayr" and "Cork"' in site.refuses(site.reviews, file)
    message = site.refuses(site.reviews, file, *BY_CITY, create=False)
    assert 'No entity has the name "Oak" in "Cork"' in message
    site.reviews(file, create=False)
    assert "although they give another place" in site.said
    site.reviews(file.replace("2", "3"), *BY_CITY)
    assert placed(site) == [("Oak", "Ayr", 2), ("Oak", "Cork", 3)]


def test_an_entity_without_a_city_is_not_put_in_two(site):
    site.entities("name\nElm\n")
    assert "it has no city" in site.refuses(site.reviews, NAMESAKES, *BY_CITY)
    site.reviews(NAMESAKES)
    assert placed(site) == [("Elm", "", 1), ("Elm", "", 5), ("Oak", "Northby", 3)]


@pytest.mark.parametrize("cities", list(permutations(["Ayr", "Bath", ""])))
def test_a_row_without_a_city_is_not_given_to_one_of_two_new_namesakes(site, cities):
    file = "school,city,rating\n" + "".join(f"Elm,{city},5\n" for city in cities)
    assert '"Elm"' in site.refuses(site.reviews, file, *BY_CITY)


def test_a_new_entity_takes_its_city_from_any_row(site):
    site.reviews("school,city,rating\nElm,,5\nElm,Ayr,4\n")
    assert placed(site) == [("Elm", "Ayr", 4), ("Elm", "Ayr", 5)]


def test_namesakes_are_found_after_a_merge_a_move_and_a_deletion(site):
    def file(rating):
        cities = "Ayr", "Bath", "Cork", "Deal"
        return "school,city,rating\n" + "".join(f"Elm,{city},{rating}\n" for city in cities)

    site.reviews(file(1), *BY_CITY)
    ayr, bath, cork, deal = Entity.objects.order_by("city")
    merge_entities(keep=ayr, duplicates=[bath], by=None)
    Entity.objects.filter(pk=cork.pk).update(city="Cobh")
    delete_entities(Entity.objects.filter(pk=deal.pk))
    assert site.reviews(file(2), *BY_CITY) == {"added": 3, "unchanged": 1}
    assert [city for _, city, rating in placed(site) if rating == 2] == ["Ayr", "Ayr", "Cobh"]


def test_in_a_category_of_cities_the_city_is_what_is_reviewed(site):
    site.entities("name\nAyr\n", category="cities")
    site.reviews("city,rating\nAyr,5\n", category="cities")
    assert site.stored() == [("Ayr", 5)]


def test_a_file_read_again_with_its_cities_counts_no_review_twice(site):
    site.entities("name,city\nElm,Ayr\n")
    file = "school,city,rating\nElm,Bath,1\n"
    site.reviews(file, "--map", "city=")
    assert site.reviews(file, *BY_CITY) == {"unchanged": 1}
    assert "To move them, undo that import first: 1 row" in site.said
    assert Entity.objects.count() == 1


@pytest.mark.parametrize(("name", "options"), [("Elm", ()), ("Oak", BY_CITY)])
def test_a_row_in_an_unknown_place_can_be_skipped(site, name, options):
    site.entities(KNOWN)
    file = f"school,city,rating\nOak,,5\n{name},Cork,2\n"
    outcomes = site.reviews(file, "--skip-invalid", *options, create=False)
    assert outcomes == {"added": 1, "skipped": 1}
    assert "another place" not in site.said
