"""Archives, grids and files about one entity, on the import pages."""

from rankings.models import Review
from tests.tables.packing import zipped


def stored():
    return sorted(Review.objects.values_list("entity__name", "rating", "text"))


def test_a_grid_is_proposed_without_the_comment_on_all_of_it(pages):
    pages.preview("Rate [Elm],Rate [Oak],Comments\n5,3,Cold\n", create_entities="on")
    pages.load()
    assert stored() == [("Elm", 5, ""), ("Oak", 3, "")]


def test_a_file_about_one_entity_is_asked_for_its_name(pages):
    assert "give its name under “All about one entity”" in pages.preview("rating,name2\n5,Sam\n")
    page = pages.post("columns", column_0="rating", column_1="entity", entity="Elm")
    assert "Leave “All about one entity” empty, or set “name2” to “Not used”." in page
    pages.post("columns", column_0="rating", entity="Elm", create_entities="on")
    pages.load()
    assert stored() == [("Elm", 5, "")]


def test_one_of_an_archives_files_is_chosen_after_the_upload(pages):
    archive = zipped({"notes.txt": "", "all.json": '[{"name": "Elm", "stars": 4}]'})
    page = pages.upload(archive, "reviews").text
    assert "The archive holds" in page
    assert "Read this file" in page
    assert "The file is empty" in pages.post("sheet", sheet="notes.txt")
    pages.post("sheet", sheet="all.json")
    pages.post("columns", column_0="entity", column_1="rating", create_entities="on")
    pages.load()
    assert stored() == [("Elm", 4, "")]


def test_films_of_one_title_stay_apart(pages):
    file = "Name,Year,Letterboxd URI,Rating\nTin,1961,a,5\nTin,1999,b,2\n"
    pages.preview(file, create_entities="on")
    pages.load()
    names = Review.objects.order_by("rating").values_list("entity__name", flat=True)
    assert list(names) == ["Tin (1999)", "Tin (1961)"]
