"""A file with the headers of an earlier one."""

from rankings.models import Import, Review

HEADERS = "Nr,Which?,Mark,Food,When\n"
COLUMNS = {"column_0": "review_id", "column_1": "entity", "column_2": "rating", "column_4": "date"}


def proposed(pages, content):
    page = pages.upload(content.encode(), "reviews")
    return {field.name: field.value() for field in page.context["form"] if field.value()}, page.text


def test_its_columns_and_form_are_remembered_but_not_what_was_true_of_one_file(pages):
    once = {"default_date": "2024-01-01", "date_order": "dmy", "repeats": "skip"}
    form = {"rescale": "1:10", "missing": "0"}
    pages.preview(HEADERS + "1,Elm,10,4,\n", **COLUMNS, column_3="question:", **form, **once)
    pages.load()
    columns = COLUMNS | {"column_3": "question:food"}

    values, page = proposed(pages, HEADERS + "1,Elm,8,2,2025-03-14\n")
    assert values == columns | form
    assert "remembered from <b><bdi>survey.csv" in page
    # The id was chosen for the first file alone, so this one does not overwrite its review.
    assert "if this is a new round" in pages.post("columns", **values)
    assert Review.objects.get().rating == 5

    assert "rescale" not in proposed(pages, HEADERS + "1,Elm,5,2,2025-03-14\n")[0]
    assert "remembered" not in proposed(pages, "Which?,Mark\nElm,8\n")[1]
    Import.objects.filter(state="loaded").update(state="undone")
    assert "remembered" not in proposed(pages, HEADERS + "1,Elm,8,2,2025-03-14\n")[1]


def test_the_one_entity_is_asked_for_again(pages):
    pages.preview("Mark,Said\n5,Good\n", column_0="rating", column_1="text", entity="Elm")
    pages.load()
    assert proposed(pages, "Mark,Said\n1,Bad\n")[0] == {"column_0": "rating", "column_1": "text"}
