import csv
import io
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rankings.models import ExportSecret, Review
from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.entities import delete_entities
from rankings.services.imports.edition_export import export_edition
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.people.accounts import delete_account
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from rankings.services.reviews.writing import save_review
from rankings.tables.writing import csv_chunks
from tests.factories import add_reviews, make_entity


@pytest.fixture
def schools(db):
    return create_category("schools")


def table(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


words = st.text("ab é★😀,;\t\"'=+-@\n", max_size=8).map(str.strip)
names = words.map(lambda text: " ".join(text.split())).filter(bool)
moments = st.datetimes(datetime(1990, 1, 1), datetime(2025, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001
reviews = st.fixed_dictionaries(
    {"author": names, "title": words, "text": words, "written_at": moments}
)
entities = st.tuples(
    st.fixed_dictionaries({"name": names, "city": names, "description": words}),
    st.sampled_from([None, 2020]),
    st.lists(st.tuples(st.integers(1, 5), reviews), min_size=1, max_size=3),
)


@given(st.dictionaries(names, entities, min_size=1, max_size=3))
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@transaction.atomic
def test_an_export_changes_nothing_here_and_rebuilds_the_category_elsewhere(site, data):
    category = create_category("schools")
    for id_, (fields, closed, ratings) in data.items():
        entity = make_entity(category, external_id=id_, closed_since=closed, **fields)
        for rating, review in ratings:
            add_reviews(entity, [rating], year=review["written_at"].year, **review)
    files = {what: site.export(what) for what in ("entities", "reviews", "rankings")}
    cells = [cell for file in files.values() for row in table(file) for cell in row.values()]
    assert not any(cell.startswith(("=", "+", "-", "@", "\t")) for cell in cells)

    for slug, outcome in [("schools", "unchanged"), ("copy", "added")]:
        assert site.entities(files["entities"], category=slug).keys() == {outcome}
        assert site.reviews(files["reviews"], category=slug, create=False).keys() == {outcome}
        assert {what: site.export(what, category=slug) for what in files} == files
    transaction.set_rollback(True)


def test_the_export_of_an_empty_category_imports_too(site, schools):
    assert site.entities(site.export("entities")) == site.reviews(site.export("reviews")) == {}


def test_what_staff_typed_in_a_browser_is_not_updated_by_its_own_export(site, schools):
    typed = {"external_id": "a  1", "description": "One\r\nTwo", "website": "http://localhost/"}
    make_entity(schools, "Cafe\u0301  High", ratings=[5], **typed)
    assert site.entities(site.export("entities")) == {"unchanged": 1}
    assert site.reviews(site.export("reviews")) == {"unchanged": 1}


def test_an_export_says_no_more_than_the_pages_do(site, schools, visitor):
    elm, oak = make_entity(schools, "Elm", ratings=[1]), make_entity(schools, "Oak")
    hide_reviews(reviews=elm.reviews.all(), reason="spam", by=None)
    save_review(user=visitor, entity=elm, rating=5)
    save_review(user=visitor, entity=oak, rating=4, anonymous=True)
    add_reviews(oak, [3], author="al@example.com", reviewer=7)
    rows = table(site.export("reviews"))
    assert [(row["rating"], row["author"]) for row in rows] == [
        ("5", "Visitor"),
        ("3", ""),
        ("4", ""),
    ]
    assert ",".join(rows[0]) == "review_id,entity_id,entity,rating,date,author,title,text"


def test_an_older_export_neither_overwrites_a_visitors_review_nor_brings_it_back(
    site, schools, visitor
):
    elm = make_entity(schools, "Elm")
    save_review(user=visitor, entity=elm, rating=1)
    older = site.export("reviews")
    save_review(user=visitor, entity=elm, rating=5)
    assert site.reviews(older) == {"unchanged": 1}
    assert site.stored() == [("Elm", 5)]
    delete_account(user=visitor)
    assert site.reviews(older + "\n") == {"unchanged": 1}
    assert not Review.objects.exists()


def test_the_ranking_export_has_a_row_for_each_ranked_entity(site, schools):
    set_methodology(category=schools, reason="As in the article", prior_weight=10, prior_mean=3.5)
    hollow = make_entity(schools, "Hollow", external_id="007", ratings=[5] * 4, year=2020)
    add_reviews(hollow, [5, 5], year=2021)
    gone = make_entity(schools, "Gone", ratings=[1], year=2021)
    make_entity(schools, "Unreviewed")
    site.command("publish_rankings", "--all-years")
    delete_entities(schools.entities.filter(pk=gone.pk))

    [row] = table(site.export("rankings", "--year", 2020))
    assert ",".join(row) == (
        "rank,entity_id,entity,score,low,high,mean,reviews,threshold_rank,previous_rank"
    )
    numbers = [float(row.pop(name)) for name in ("score", "low", "high", "mean")]
    assert numbers == pytest.approx([3.9286, 3.4186, 4.4385, 5], abs=5e-5)
    assert list(row.values()) == ["1", "007", "Hollow", "4", "", ""]
    first, second = table(site.export("rankings", "--year", 2021))
    assert (first["score"], first["threshold_rank"], first["previous_rank"]) == (
        "4.062500000",
        "1",
        "1",
    )
    assert (second["entity_id"], second["entity"]) == ("", "Removed")
    assert len(table(site.export("rankings"))) == 1


def test_a_failed_export_leaves_the_file_as_it_was(site, schools):
    make_entity(schools, "Élm")
    site.export("entities", "--output", site.file)
    with pytest.raises(CommandError, match="no published edition for 2020"):
        site.export("rankings", "--year", 2020, "--output", site.file)
    with pytest.raises(CommandError, match="cannot be written"):
        site.export("entities", "--output", site.file / "below.csv")
    assert table(site.file.read_text("utf-8"))[0]["name"] == "Élm"


def test_the_public_download_has_the_inputs_and_no_threshold_rank(schools):
    make_entity(schools, "Elm", ratings=[5, 4, 2])
    [row] = table("".join(csv_chunks(*export_edition(refresh_live(schools)))))
    assert "threshold_rank" not in row
    inputs = [float(row[name]) for name in ("reviews", "total", "squares", "prior_weight")]
    assert inputs == [3, 11, 45, 10]
    assert float(row["score"]) == pytest.approx((10 * float(row["prior_mean"]) + 11) / 13)


STUDENTS = "entity,review_id,rating,date\nElm,20190001,5,2020-01-01\nElm,20190002,5,2020-01-01\n"


def exported_ids(site):
    return {row["review_id"] for row in table(site.export("reviews"))}


def become_another_site():
    ExportSecret.objects.all().delete()


def test_an_exported_id_cannot_be_worked_out_from_the_sources(site):
    site.reviews(STUDENTS)
    here = exported_ids(site)
    become_another_site()
    assert len(here | exported_ids(site)) == 4


def test_an_export_is_still_known_after_the_secret_key_has_changed(site, settings):
    site.reviews(STUDENTS)
    exported = site.export("reviews")
    settings.SECRET_KEY = "another key, and one that is long enough for any site at all"
    assert site.reviews(exported) == {"unchanged": 2}


def test_another_site_counts_a_review_once_whichever_file_it_comes_in(site):
    site.reviews(STUDENTS)
    exported = site.export("reviews")
    become_another_site()
    assert site.reviews(exported, category="copy") == {"added": 2}
    assert site.reviews(exported + "\n", category="copy") == {"unchanged": 2}
    assert site.export("reviews", category="copy") == exported
    assert "--repeats" in site.refuses(site.reviews, STUDENTS, category="copy")
    assert site.reviews(exported, "--repeats", "skip") == {"unchanged": 2}
