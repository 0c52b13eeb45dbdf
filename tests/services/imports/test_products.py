"""Invented files in the shapes that survey tools and review sites export."""

from pathlib import Path

import pytest

from rankings.models import Entity, Import, Review
from tests.tables.packing import zipped

PRODUCTS = Path(__file__).with_name("products")
CASES = Path(__file__).parents[2] / "views/staff/imports/cases"
WEAVING = "Weaving [evening]"
GRID = [
    ("Pottery", 2, 16),
    ("Pottery", 4, 15),
    ("Pottery", 5, 14),
    (WEAVING, 3, 14),
    (WEAVING, 5, 16),
]


def dated(site):
    return site.stored("entity__name", "rating", "written_at__day")


@pytest.mark.parametrize(
    "name",
    [
        "google-forms.csv",
        "surveymonkey.csv",
        "surveymonkey-saved-again.csv",
        pytest.param("surveymonkey.xlsx", marks=pytest.mark.slow),
        "qualtrics.csv",
        pytest.param("qualtrics.ods", marks=pytest.mark.slow),
    ],
)
def test_a_surveys_grid_loads_with_the_option_that_is_asked_for(site, name):
    file = (PRODUCTS / name).read_bytes()
    if name.endswith(".csv"):
        assert "use --grid 'Rate each course'" in site.refuses(site.reviews, file)
    assert site.reviews(file, "--grid=Rate each course") == {"added": 5}
    assert dated(site) == GRID
    assert set(site.stored("text")) == {""}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "reviews"),
    [
        ("qualtrics.csv", ["--grid=Q1"], GRID),
        (
            "goodreads.csv",
            ["--missing=0"],
            [("The Salt Road (A. Writer)", 5, 14), ("Tin, Again (C. Writer)", 2, 16)],
        ),
        ("amazon.jsonl", [], [("B01", 5, 14), ("B02", 2, 15)]),
        ("google-maps.json", [], [("Elm Café", 5, 14), ("Oak Bar", 2, 16)]),
        ("trustpilot.csv", ["--entity=Elm Bikes"], [("Elm Bikes", 5, 14)]),
        ("trustpilot.json", ["--entity=Elm Bikes"], [("Elm Bikes", 2, 16), ("Elm Bikes", 5, 14)]),
    ],
)
def test_an_export_loads_as_it_was_saved(site, name, options, reviews):
    site.reviews((PRODUCTS / name).read_bytes(), *options)
    assert dated(site) == reviews


@pytest.mark.parametrize(
    ("name", "options", "ratings"),
    [
        ("two-headers.csv", ["--map=rating=Overall"], [3, 5]),
        ("three-headers.csv", ["--map=entity=Which course?", "--map=rating=Q2"], [3, 5]),
        ("grid.csv", ["--grid=Rate each"], [2, 3, 4, 5, 5]),
        ("one-place.csv", ["--entity=Elm School"], [2, 4, 5]),
        ("lines.jsonl", ["--map=date=dates.published"], [3, 4, 5]),
        ("november.csv.zip", [], [2, 4, 5]),
    ],
)
def test_each_shape_loads_once_however_often_it_is_imported(site, name, options, ratings):
    file = (CASES / name).read_bytes()
    assert site.reviews(file, *options) == {"added": len(ratings)}
    assert site.reviews(file, *options) == {"unchanged": len(ratings)}
    assert site.stored("rating") == ratings


@pytest.mark.parametrize(
    ("name", "moments"),
    [
        ("sentences.csv", {"2024-11-01 00:00": 5, "2023-03-02 00:00": 3, "2025-05-09 00:00": 4}),
        ("mixed-dates.csv", {"2017-02-28 00:00": 5, "2018-02-01 07:00": 4, "2020-06-17 16:55": 3}),
    ],
)
def test_dates_load_in_any_of_their_forms(site, name, moments):
    site.reviews((CASES / name).read_bytes())
    stored = site.stored("written_at", "rating")
    assert {f"{time:%Y-%m-%d %H:%M}": rating for time, rating in stored} == moments


def test_a_file_is_the_same_one_alone_or_among_others_in_an_archive(site):
    ratings = "Date,Name,Year,Letterboxd URI,Rating\n2024-03-14,Tin,1999,u,4.5\n"
    archive = zipped({"profile.csv": "Username\nsam\n", "ratings.csv": ratings})
    said = site.refuses(site.reviews, archive)
    assert 'holds "profile.csv", "ratings.csv". Choose one with --sheet.' in said
    assert site.reviews(archive, "--sheet=ratings.csv", "--rescale=0.5:5") == {"added": 1}
    for same in (ratings, zipped({"other name.csv": ratings})):
        assert site.reviews(same, "--rescale=0.5:5") == {"unchanged": 1}


def test_in_reviews_from_google_maps_the_name_is_the_reviewers(site):
    file = '[{"title": "Elm Café", "name": "Sam", "isLocalGuide": true, "stars": 5}]'
    assert '"name" is taken for the person' in site.refuses(site.reviews, file)
    site.reviews(file, "--map=entity=title")
    assert site.stored() == [("Elm Café", 5)]


APIFY = '"name": "Sam", "isLocalGuide": true, "publishedAtDate": "2024-03-14", "stars": 5'
MISLEADING = {
    "goodreads": "Book Id,Title,Author,My Rating,Date Added,Exclusive Shelf\n"
    "1,Elm,A. Writer,5,2024/03/14,read",
    "amazon": "product_id\tproduct_parent\tproduct_title\tstar_rating\treview_date\n"
    "B1\t9\tElm\t5\t2024-03-14",
    "outscraper": "name,rating,author_title,review_rating,review_timestamp\nElm,4,Sam,5,1710406870",
    "apify": f'[{{"title": "Elm", "rating": null, {APIFY}}}]',
    "apify by place": f'[{{"reviews": [{{{APIFY}}}], "title": "Elm"}}, {{"title": "Oak"}}]',
}


@pytest.mark.parametrize("product", MISLEADING)
def test_a_products_headers_mean_what_they_do_there(site, product):
    site.reviews(MISLEADING[product])
    author = "" if product in ("goodreads", "amazon") else "Sam"
    assert dated(site) == [("Elm (A. Writer)" if product == "goodreads" else "Elm", 5, 14)]
    assert site.stored("author", "title") == [(author, "")]


def test_the_mean_of_a_place_is_not_taken_for_its_reviews(site):
    file = '[{"name": "Elm", "rating": 4, "reviews": [{"rating": 5}, {"rating": 3}]}]' * 2
    assert "could each be meant. Choose one with --sheet" in site.refuses(site.reviews, file)
    site.reviews(file, "--sheet=reviews")
    assert site.stored() == [("Elm", 3), ("Elm", 3), ("Elm", 5), ("Elm", 5)]


def test_a_register_of_schools_needs_no_options_and_one_mapped_by_hand_stays_so(site):
    file = "URN,EstablishmentName,Locality,Town,CloseDate\n1,Elm,End,Ayr,31-08-2012\n"
    site.entities(file)
    site.entities(file, "--map=name=EstablishmentName", "--map=city=Town", category="others")
    known, by_hand = Entity.objects.order_by("pk").values_list(
        "external_id", "city", "closed_since"
    )
    assert known == ("1", "Ayr", 2012)
    assert by_hand[0].startswith("id-")


def test_in_google_forms_the_name_and_the_score_are_the_respondents(site):
    file = "Timestamp,Score,Name,Which?,How was it?\n3/14/2024 9:01:10,0 / 0,Sam Lee,Pottery,5\n"
    assert '"Name" is taken for the person' in site.refuses(site.reviews, file)
    assert "use --map rating=COLUMN" in site.refuses(site.reviews, file, "--map=entity=Which?")


@pytest.mark.parametrize(
    "header",
    [
        "StartDate,EndDate,Status,Finished,ResponseId,Q1,Q2\n"
        "Start Date,End Date,Response Type,Finished,Response ID,Course,Rating",
        "V8,V9,V7,V10,V1,Q1,Q2\nStartDate,EndDate,Status,Finished,ResponseID,Course,Rating",
    ],
)
def test_previews_and_spam_from_qualtrics_are_no_reviews(site, header):
    statuses = {"Survey Preview": 1, "8": 1, "IP Address": 4, "0": 5}
    rows = [f"2024-03-13,2024-03-14,{s},1,R_{s},Art,{stars}" for s, stars in statuses.items()]
    assert site.reviews("\n".join([header, *rows])) == {"added": 2, "skipped": 2}
    assert "a preview, a test or spam: 2 rows" in site.said
    assert dated(site) == [("Art", 4, 14), ("Art", 5, 14)]


def test_an_expanded_matrix_is_a_grid(site):
    file = "Respondent ID,Rate,,,\n,Elm - 2,Elm - 5,Oak - 2,Oak - 5\n1,,5,2,\n2,2,,,\n"
    assert "use --grid Rate" in site.refuses(site.reviews, file)
    site.reviews(file, "--grid=Rate")
    assert site.stored() == [("Elm", 2), ("Elm", 5), ("Oak", 2)]


def test_entities_and_facts_come_from_json_too(site):
    schools = '[{"name": "Elm", "aliases": ["Elm, The", "ES"], "fees": {"year": 1.234}}]'
    assert site.entities(schools) == {"added": 1}
    assert site.facts(schools, "--fact=fees=fees.year") == {"added": 1}
    assert '"""Elm, The""|ES"' in site.export("entities")
    assert "1.2340" in site.export("facts")


def test_a_file_that_was_loaded_with_one_header_row_is_read_so_again(site, monkeypatch):
    file = (CASES / "two-headers.csv").read_bytes()
    options = "--map=rating=Please rate", "--question=room=column 5", "--skip-invalid"
    with monkeypatch.context() as earlier:
        earlier.setattr("rankings.tables.headers._names_parts", lambda pairs: False)
        assert site.reviews(file, *options) == {"added": 2, "skipped": 1}
    record = Import.objects.get()
    del record.report["header_rows"]
    record.save()
    assert site.reviews(file, *options) == {"unchanged": 2, "skipped": 1}
    assert site.reviews(file, "--map=rating=Overall") == {"updated": 2}  # With their dates.
    assert Review.objects.count() == 2
