"""Films of one title, and books of one title."""

import pytest

from rankings.models import Import

FILMS = "Date,Name,Year,Letterboxd URI,Rating\n"
REMADE = FILMS + "2024-03-14,Tin,1961,u1,5\n2024-03-15,Tin,1999,u2,2\n"
BOOKS = "Book Id,Title,Author,My Rating,Exclusive Shelf\n1,Tin,Ash,5,read\n2,Tin,Yew,2,read\n"


def test_a_remake_is_another_entity_in_every_file_whatever_its_uri(site):
    site.reviews(FILMS + "2024-01-01,Tin,1961,entry1,4\n2024-01-02,Elm,,entry2,3\n")
    site.reviews(FILMS + "2024-02-01,Tin,1999.0,entry3,1\n")
    site.reviews(REMADE, create=False)
    assert site.stored() == [
        ("Elm", 3),
        ("Tin (1961)", 4),
        ("Tin (1961)", 5),
        ("Tin (1999)", 1),
        ("Tin (1999)", 2),
    ]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ([], ["Tin (Ash)", "Tin (Yew)"]),
        (["--map=entity=title", "--map=rating=My Rating"], ["Tin (Ash)", "Tin (Yew)"]),
        (["--map=entity=Exclusive Shelf"], ["read", "read"]),
    ],
)
def test_an_author_is_added_to_a_title_and_to_nothing_else(site, options, names):
    site.reviews(BOOKS, *options)
    assert site.stored("entity__name") == names


@pytest.mark.parametrize(
    ("column", "names"), [("Year", ["Tin (1961)", "Tin (1999)"]), ("", ["Tin", "Tin"])]
)
def test_a_stored_title_without_its_year_is_asked_about(site, column, names):
    site.entities("name\nTin\n")
    said = site.refuses(site.reviews, REMADE)
    assert 'The site has "Tin", and the file has "Tin (1961)"' in said
    assert "use --map qualifier=COLUMN" in said
    site.reviews(REMADE, f"--map=qualifier={column}")
    assert site.stored("entity__name") == names


def test_a_file_that_was_loaded_by_titles_alone_is_not_added_again(site):
    site.reviews(REMADE, "--map=qualifier=")
    record = Import.objects.get()
    record.options["mapping"] = {}
    record.save()
    assert site.reviews(REMADE) == {"unchanged": 2}
    assert site.reviews(REMADE, "--map=qualifier=Year") == {"unchanged": 2}
