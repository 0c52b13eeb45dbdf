"""What the pages offer: unused columns, another kind of file, and near misses."""

import re

import pytest

from rankings.models import Entity, FactValue, Import, ImportChunk, Review
from rankings.services.imports.offers import SampledColumn
from tests.factories import make_entity


@pytest.mark.parametrize(
    ("label", "cells", "question", "fact"),
    [
        ("Food", "4|N/A|5", True, True),
        ("Course name", "Art|Art|Art", False, True),
        ("Fair marks", "Agree|Strongly disagree", True, False),
        ("Fees", "£9,250|£12,000", False, True),
        ("Year of study", "1|2", False, True),
        ("Notes", "Cold rooms|Kind staff", False, False),
        ("RespondentID", "1|2", False, False),
        ("Contact", "al@example.com|al@example.com|al@example.com", False, False),
        ("What is your name?", "Al|Al|Al", False, False),
        ("Last name", "Good|Good|Fair", False, False),
    ],
)
def test_a_column_is_offered_where_its_values_fit(label, cells, question, fact):
    column = SampledColumn(label, cells.split("|"))
    assert (column.fits_question, column.fits_fact) == (question, fact)


def test_an_unused_column_is_listed_and_leads_to_a_new_question(pages):
    preview = pages.preview("college,rating,Email,Food\nElm,5,al@example.com,4\n")
    assert "2 columns will not be used" in preview
    assert re.findall(r'name="add" value="(\d)"', preview) == ["3"]
    page = pages.client.post(f"{pages._address()}load/", {"add": ["3", "x"]}, follow=True)
    form = page.context["form"]
    assert form["column_3"].value() == "question:"
    assert "question:" not in str(form["column_2"])


def test_a_file_of_entities_is_told_from_reviews_and_goes_on_as_facts(pages):
    page = pages.upload(b"name,town,Fees\nElm,Ayr,900\nElm,Bath,700\n", "reviews").text
    assert "looks like a file of colleges" in page
    assert "looks like" not in pages.post("sheet", kind="entities")
    pages.post("columns", column_0="name", column_1="city")
    entities = Import.objects.get()
    pages.post("load", add="2")
    pages.load()
    assert "Go on to the file’s facts" in pages.client.get(entities.get_absolute_url()).text

    form = pages.client.get(f"{pages._address()}columns/").context["form"]
    pages.post("columns", **{field.name: field.value() for field in form if field.value()})
    pages.load()
    values = FactValue.objects.values_list("entity__city", "fact__label", "number")
    assert sorted(values) == [("Ayr", "Fees", 900), ("Bath", "Fees", 700)]
    assert not ImportChunk.objects.filter(part="upload").exists()


def test_a_near_miss_can_be_chosen_and_stays_chosen_for_that_file(pages, colleges):
    make_entity(colleges, "Northby Academy")
    file = "college,rating\nNorthby Acadamy,5\nSouthby Academy,2\n"
    assert 'name="match" value="Northby Acadamy"' in pages.preview(file, create_entities="on")
    preview = pages.post("load", has_matches="", match="Northby Acadamy")
    assert Import.objects.get().state == "checked"
    assert 'value="Northby Acadamy" checked' in preview
    pages.load()
    pages.preview(file, create_entities="on")
    assert "Nothing was changed" in pages.load()
    stored = sorted(Review.objects.values_list("entity__name", "rating"))
    assert stored == [("Northby Academy", 5), ("Southby Academy", 2)]
    assert Entity.objects.count() == 2


def test_only_the_setting_that_a_refusal_names_is_brought_forward(pages):
    pages.preview("college,rating,date\nElm,5,01/02/2020\n")
    groups = pages.client.get(f"{pages._address()}columns/").context["form"].settings()
    names = {group: [field.name for field in fields] for group, fields in groups.items()}
    assert (names["asked"], names["shown"]) == (["date_order"], ["create_entities"])
