"""A grid, and a file that is all about one entity."""

import json

import pytest

from rankings.models import Entity, Import, ImportChunk
from rankings.services.catalogue.merging import merge_entities
from rankings.services.imports.files import read_file
from rankings.services.imports.undo import undo_import

GRID = "Response ID,date,Rate [Elm],Rate [Oak]\n1,2024-01-01,5,3\n2,2024-01-02,4,\n"
LONGER = GRID + "3,2024-01-03,1,2\n"
ONE = "review_id,date,rating,city\n1,2024-01-01,5,Northby\n2,2024-01-02,4,Southby\n"


def test_a_longer_export_adds_only_what_is_new_and_can_be_undone(site):
    assert site.reviews(GRID, "--grid=Rate") == {"added": 3}
    corrected = LONGER.replace("5,3", "5,4")
    assert site.reviews(corrected, "--grid=rate") == {"added": 2, "updated": 1, "unchanged": 2}
    undo_import(Import.objects.latest("pk"), by=None)
    assert site.stored() == [("Elm", 4), ("Elm", 5), ("Oak", 3)]


def test_without_ids_a_longer_export_is_asked_about(site):
    options = "--grid=Rate", "--map=review_id="
    site.reviews(GRID, *options)
    said = site.refuses(site.reviews, LONGER, *options)
    assert 'equal to 3 rows of this file, first line 2 for "Elm"' in said
    assert site.reviews(LONGER, *options, "--repeats=skip") == {"added": 2, "unchanged": 3}


def test_a_new_round_of_a_grid_counts_from_one_again(site):
    site.reviews(GRID, "--grid=Rate")
    later = GRID.replace("2024", "2025")
    assert "--repeats add" in site.refuses(site.reviews, later, "--grid=Rate")
    assert site.reviews(later, "--grid=Rate", "--repeats=add") == {"added": 3}
    assert site.reviews(later + "\n", "--grid=Rate") == {"unchanged": 3}


def test_a_grids_reviews_are_known_after_a_merge_and_a_renaming(site):
    site.reviews(GRID, "--grid=Rate")
    elm, oak = Entity.objects.order_by("name")
    merge_entities(keep=elm, duplicates=[oak], by=None)
    Entity.objects.filter(pk=elm.pk).update(name="Ash")
    assert site.reviews(LONGER.replace("Elm", "Ash"), "--grid=Rate") == {"added": 2, "unchanged": 3}


def test_a_bad_cell_is_named_by_its_line_and_kept_without_the_rows_other_ratings(site):
    file = GRID + "3,2024-01-03,1,9\n4,2024-01-04,,\n5,2024-01-05,1,2,3\n"
    assert site.reviews(file, "--grid=Rate", "--skip-invalid") == {"added": 4, "skipped": 3}
    assert 'Line 4 for "Oak", column "Rate […]": "9" is not' in site.said
    pieces = read_file(Import.objects.get(), ImportChunk.Part.BAD_ROWS)
    assert [",".join(row[1:]) for piece in pieces for row in json.loads(piece)] == [
        "Response ID,date,Rate [Elm],Rate [Oak]",
        "3,2024-01-03,,9",
        "5,2024-01-05,1,2,3",
    ]


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        (GRID, ["--grid=Mark"], 'No header starts with "Mark"'),
        (GRID, ["--grid=Rate", "--entity=Elm"], "leave out --entity or --grid"),
        (GRID, ["--grid=Rate", "--map=rating=date"], "The rating comes from --grid"),
        (
            "Q - Elm - 1,Q - Elm - 2,Q - Oak - 1\n1,,1\n,2,",
            ["--grid=Q"],
            "for each possible answer",
        ),
        (ONE, [], "If every row is about the same entity, use --entity NAME."),
        ("school,rating\nElm,5\nOak,4", ["--entity=Elm"], 'names both "Elm" and "Oak"'),
    ],
)
def test_what_is_in_doubt_is_refused(site, file, options, cause):
    assert cause in site.refuses(site.reviews, file, *options)


@pytest.mark.parametrize("ids", [[], ["--map=review_id="]])
def test_the_same_file_for_another_entity_is_other_reviews(site, ids):
    assert site.reviews(ONE, "--entity=Elm", *ids) == {"added": 2}
    assert site.reviews(ONE, "--entity=Oak", *ids) == {"added": 2}
    assert "imported before" not in site.said
    assert site.reviews(ONE, "--entity=elm", *ids) == {"unchanged": 2}
    assert set(Entity.objects.values_list("city", flat=True)) == {""}


@pytest.mark.parametrize("order", [1, -1])
def test_a_review_is_known_by_its_id_whether_a_column_or_the_option_names_its_entity(site, order):
    imports = [("review_id,rating\n7,5\n", "--entity=Elm"), ("review_id,entity,rating\n7,Elm,5\n",)]
    assert [site.reviews(*each) for each in imports[::order]] == [{"added": 1}, {"unchanged": 1}]


def test_of_namesakes_the_entity_is_given_by_its_id(site):
    site.entities("id,name,city\na1,Elm,Northby\na2,Elm,Southby\n")
    assert "--entity takes a name or an id" in site.refuses(site.reviews, ONE, "--entity=Elm")
    site.reviews(ONE, "--entity=a2")
    assert site.stored("entity__city") == ["Southby", "Southby"]
