"""Files that would load with wrong data if a guess about them were trusted."""

import pytest

from rankings.models import Entity, Import
from rankings.services.reviews.identity import digest

TYPES = """Schools of the county,,
Establishment name,Type,Setting
Elm School,Academy,Rural
Cedar Sixth Form,College,Town
Ash Primary,Academy,Rural
"""
BOOKS = """Book Id,Title,My Rating,Date
11,Salt Road,4,2023/04/24
12,Glass Hill,0,
13,Red Kite,2,2023/06/11
"""
TEN_POINT = "film,rating\nSalt Road,9\nGlass Hill,5\nRed Kite,8\nLong Shore,10\n"
POLISH = "name;city\nSzkoła Łąkowa;Łódź\nLiceum Świerkowe;Gdańsk\n".encode("cp1250")


def entities(*fields):
    return sorted(Entity.objects.values_list(*fields, flat=len(fields) == 1))


def as_first_release_stored_it():
    """Leave only the keys that its options and reports had."""
    options = "mapping sheet skip_invalid create_entities rescale date_order default_date repeats"
    for record in Import.objects.all():
        record.options = {name: record.options[name] for name in options.split()}
        for name in ("encoding", "fills_merged_cells", "unrated"):
            record.report.pop(name, None)
        record.save()


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Email", ""),
        ("Your e-mail address", ""),
        ("Completion time", "2025-03-14"),
        ("X", "a@b.org"),
    ],
)
def test_in_a_survey_a_bare_name_is_the_respondents(site, header, cell):
    file = f"{header},Name,Which one?,Rating\n{cell},Al,Pottery,5\n"
    assert "--map entity=COLUMN" in site.refuses(site.reviews, file)
    site.reviews(file, "--map", "entity=Which one?")
    assert site.stored("entity__name", "author") == [("Pottery", "")]


def test_a_name_beside_an_email_address_is_an_entitys_where_that_is_plain(site):
    site.entities("Name,Email\nElm,office@elm.example\n")
    site.reviews("Name,Email,Rating\nElm,,5\n", "--map", "entity=Name")
    site.reviews("Name,Email,Course,Rating\nAl,,Pottery,4\n")
    site.reviews("Name,Email,course_id,Rating\nBo,,7,3\n")
    assert site.stored() == [("7", 3), ("Elm", 5), ("Pottery", 4)]


def test_a_row_of_data_is_not_taken_for_the_header(site):
    message = site.refuses(site.entities, TYPES)
    assert "--map name=COLUMN" in message
    assert 'columns are "Establishment name", "Type", "Setting"' in message
    assert site.entities(TYPES, "--map", "name=Establishment name") == {"added": 3}


def test_a_row_of_data_does_not_outdo_a_header_with_fewer_known_words(site):
    assert site.entities(TYPES.replace("Establishment name", "Name")) == {"added": 3}


@pytest.mark.parametrize("header", ["School,City", "School name,Size"])
def test_a_plain_header_is_found_below_notes_as_wide_as_the_table(site, header):
    assert site.entities(f"Exported,today\n{header}\nElm,Ayr\n") == {"added": 1}


def test_the_header_row_can_be_given(site):
    file = "Name,Our list\nSchool,Size\nElm,3\n"
    assert site.entities(file, "--header-row", "2") == {"added": 1}
    assert "from 1 on" in site.refuses(site.entities, file, "--header-row", "0")


def test_a_zero_is_no_rating_once_staff_say_so(site):
    options = "--map", "rating=My Rating", "--default-date", "2023-01-01"
    message = site.refuses(site.reviews, BOOKS, *options)
    assert message.index("--missing 0") < message.index("--skip-invalid")
    assert "--rescale" not in message
    assert site.reviews(BOOKS, *options[:2], "--missing", "0.0") == {"added": 2, "skipped": 1}
    assert site.stored("rating") == [2, 4]


def test_a_row_without_a_rating_is_skipped_unasked_and_creates_nothing(site):
    cells = ["", "na", "N/A", "NULL", "-", "PrivacySuppressed", "-999.0", "not seen"]
    file = "entity,rating\nElm,5\n" + "".join(f"Oak,{cell}\n" for cell in cells)
    options = "--missing", "-999", "--missing", "Not seen"
    assert site.reviews(file, *options) == {"added": 1, "skipped": 8}
    assert "there is no rating: 8 rows" in site.said
    assert entities("name") == ["Elm"]
    assert not Import.objects.get().chunks.exists()


def test_a_rating_that_is_absent_throughout_or_has_slipped_is_refused(site):
    assert "No row has a rating" in site.refuses(site.reviews, "entity,rating\nElm,\n")
    assert "more cells" in site.refuses(site.reviews, "entity,rating\nOak,4\nElm,,5\n")


def test_a_mark_for_no_value_empties_an_entitys_optional_fields(site):
    site.entities("id,name,city,closed_since\n-2,-2,-2,-2\n", "--missing", "-2")
    assert entities("external_id", "name", "city", "closed_since") == [("-2", "-2", "", None)]


def test_new_entities_without_names_are_pointed_out_with_the_columns_that_have_some(site):
    site.reviews(BOOKS, "--map", "rating=My Rating", "--skip-invalid")
    assert 'have no names, and are shown by their ids, such as "11": 2 in all' in site.said
    assert 'To take names from "Title", use --map entity=COLUMN' in site.said


@pytest.mark.parametrize("options", [[], ["--skip-invalid"]])
def test_ratings_mostly_above_five_need_their_scale(site, options):
    message = site.refuses(site.reviews, TEN_POINT, *options)
    assert "--rescale 1:10" in message
    assert "--skip-invalid" not in message
    site.reviews(TEN_POINT, "--rescale", "1:10", *options)
    assert site.stored("rating") == [3, 4, 5, 5]


def test_a_few_ratings_above_five_are_bad_rows(site):
    file = "entity,rating\nElm,5\nElm,4\nElm,44\nElm,x\nElm,y\n"
    assert site.reviews(file, "--skip-invalid") == {"added": 2, "skipped": 3}


def test_the_encoding_is_asked_for_and_named_in_the_report(site):
    message = site.refuses(site.entities, POLISH)
    assert "Łódź" in message
    assert "£ódŸ" in message
    site.entities(POLISH, "--encoding", "windows-1250")
    assert entities("city") == ["Gdańsk", "Łódź"]
    assert "Read as windows-1250." in site.said
    assert (
        site.entities(POLISH) == site.entities(POLISH, "--encoding", "cp1250") == {"unchanged": 2}
    )


def test_a_garbled_file_is_not_added_again_in_its_right_encoding(site):
    site.entities(POLISH, "--encoding", "windows-1252")
    as_first_release_stored_it()
    message = site.refuses(site.entities, POLISH, "--encoding", "windows-1250")
    assert "imported before as windows-1252" in message


def test_garbled_entities_with_ids_are_mended_by_the_right_encoding(site):
    file = "id;name\n1;Szkoła Łąkowa\n".encode("cp1250")
    site.entities(file, "--encoding", "windows-1252")
    assert site.entities(file, "--encoding", "windows-1250") == {"updated": 1}
    assert entities("name") == ["Szkoła Łąkowa"]


def test_in_a_column_of_whole_numbers_an_id_has_no_decimals(site):
    site.entities("id,name\n101.0,Elm\n102.0,Oak\n102,Oak\n")
    site.reviews("entity_id,rating\n101,5\n102.0,3\n103.0,1\n103,2\n")
    assert entities("external_id") == ["101", "102", "103"]
    assert site.stored() == [("103", 1), ("103", 2), ("Elm", 5), ("Oak", 3)]


def test_in_any_other_column_an_id_stays_as_it_is_written(site):
    site.entities("id,name\n1.0,Elm\n1.1,Oak\n")
    site.reviews("entity_id,rating\n1,5\n2.0,4\n2.1,3\n")
    assert entities("external_id") == ["1", "1.0", "1.1", "2.0", "2.1"]


def test_an_id_that_is_stored_with_decimals_is_found_either_way(site):
    site.entities("id,name\n101.0,Elm\nx,Oak\n")
    assert site.entities("id,name\n101,Elm High\n") == {"updated": 1}
    site.reviews("entity_id,rating\n101,5\n101.0,4\n")
    assert site.stored("entity__external_id") == ["101.0", "101.0"]


@pytest.mark.parametrize(("field", "hashed"), [("review_id", "key"), ("reviewer_id", "reviewer")])
@pytest.mark.parametrize("stored_as", ["7", "7.0"])
def test_reviews_and_reviewers_are_known_by_whole_numbers_too(site, field, hashed, stored_as):
    site.reviews(f"entity,rating,{field}\nElm,5,7.0\n")
    reviews = Entity.objects.get().reviews
    assert reviews.filter(**{hashed: digest("7")}).update(**{hashed: digest(stored_as)}) == 1
    if stored_as == "7.0":
        as_first_release_stored_it()
    assert site.reviews(f"entity,rating,{field}\nElm,4,7\n") == {"updated": 1}
    longer = f"entity,rating,{field}\nElm,1,8.0\nElm,4,7.0\n"
    assert site.reviews(longer) == {"added": 1, "unchanged": 1}


def test_each_earlier_reading_of_a_file_is_kept_to(site):
    file = "Email,Name,First,Second\n,Elm,5,4\n"
    for column in ("First", "Second"):
        site.reviews(file, "--map", f"rating={column}", "--map", "entity=Name")
    for record in Import.objects.all():  # As if `Name` had been guessed.
        del record.options["mapping"]["entity"]
        record.save()
    assert site.reviews(file, "--map", "rating=First") == {"updated": 1}
