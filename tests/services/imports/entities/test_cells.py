import pytest

from rankings.models import Category, Entity


def stored(*fields):
    return list(Entity.objects.order_by("pk").values_list(*fields))


def test_a_useless_value_is_left_empty_and_counted(site):
    rows = "Elm,http://,\nOak,oak.example,31-05-2012\nAsh,N/A,2019-08-31\nYew,javascript:a(),no\n"
    assert site.entities("name,website,closed_since\n" + rows) == {"added": 4}
    assert stored("website", "closed_since") == [
        ("", None),
        ("https://oak.example", 2012),
        ("", 2019),
        ("", None),
    ]
    assert '"website" has no usable value, such as "http://": 3 rows.' in site.said


def test_it_wipes_nothing_and_an_empty_cell_does(site):
    site.entities("name,city,region,url,closed_since,alias\nElm,Ayr,NA,elm.example,2020,E\n")
    for place in ("N/A,NA", "Ayr,-"):
        file = f"name,city,region,url,closed_since,alias\nElm,{place},www,unknown,NULL\n"
        assert site.entities(file) == {"unchanged": 1}
    site.entities("name,url\nElm,\n")
    assert stored("city", "region", "website", "closed_since") == [("Ayr", "NA", "", 2020)]


def test_a_place_that_was_stored_as_no_value_still_finds_its_entity(site):
    file = "name,city,region\nElm,Ayr,N/A\nElm,Ayr,Fife\n"
    site.entities(file)
    Entity.objects.filter(region="").update(region="N/A")
    assert site.entities(file + "Oak,,\n") == {"added": 1, "unchanged": 2}


@pytest.mark.parametrize(
    ("cell", "year"),
    [
        ("31/08/2019", 2019),
        ("Closed on 1 Sep 2019", 2020),
        ("10/2019", 2020),
        ("43708", 2019),  # A spreadsheet's number for 31 August 2019.
        ("43709", 2020),
        ("soon", None),
    ],
)
def test_a_closing_date_gives_the_categorys_year(site, colleges, cell, year):
    Category.objects.update(year_starts=9)
    site.entities(f"name,closed_since\nElm,{cell}\n", category="colleges")
    assert stored("closed_since") == [(year,)]


def test_an_entity_that_is_said_to_be_closed_needs_a_year(site):
    said = site.refuses(site.entities, "name,closed_since\nElm,Yes\n")
    assert "Write the year in which it closed" in said


def test_a_description_loses_its_markup_unless_it_is_exported(site):
    site.entities("name,about\nElm,Art &amp; craft<br>Music\n")
    assert stored("description") == [("Art & craft\nMusic",)]
    Entity.objects.update(description="A<br>B", city="None")
    site.entities(site.export("entities"), category="others")
    assert stored("description", "city") == [("A<br>B", "None")] * 2
