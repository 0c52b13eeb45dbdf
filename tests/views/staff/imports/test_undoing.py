import re

from rankings.models import Import, Job
from rankings.services.publishing.editions import publish_year, withdraw_edition
from tests.factories import run_jobs
from tests.lists import make_list


def test_an_import_links_to_what_must_be_undone_first(pages):
    for name in ("Elm", "Oak"):
        pages.preview(f"name\n{name}\n", "entities")
        pages.load()
    first, second = (each.get_absolute_url() for each in Import.objects.order_by("pk"))
    page = pages.client.post(f"{first}undo/", follow=True).text
    assert "cannot be undone yet" in page
    assert f'<a href="{second}">survey.csv</a>' in page
    assert "Undo it" not in page


def test_an_undo_points_to_the_years_that_were_published_with_it(
    pages, colleges, admin_user, command, tmp_path
):
    for year in (2020, 2021):
        pages.preview(f"college,rating,date\nElm,5,{year}-05-01\n")
        pages.load()
    _, counted = (publish_year(category=colleges, year=year) for year in (2020, 2021))
    address = Import.objects.latest("pk").get_absolute_url()
    pages.post("undo")
    run_jobs()
    page = pages.client.get(address)
    assert page.context["to_correct"] == [counted]
    assert f"/{counted.pk}/" in page.text
    assert Job.objects.filter(kind="import").latest("pk").result.endswith("Colleges 2021.")

    file = tmp_path / "mended.csv"
    file.write_text("college,rating,date\nElm,4,2021-05-01\n")
    said = command("import_reviews", file, "--category=colleges")[1]
    assert "--category colleges --year 2021 --correction" in said
    withdraw_edition(edition=counted, reason="Wrong file.", by=admin_user)
    assert "Correct or withdraw" not in pages.client.get(address).text


def test_undone_facts_point_to_a_lists_year_by_its_label(pages, colleges):
    colleges.year_starts = 9
    colleges.save()
    pages.preview("name,year,fact:fees\nElm,2021,900\nOak,2021,700\n", "facts")
    pages.load()
    best = make_list(colleges, {colleges.facts.get(): 100}, name="Best")
    publish_year(category=colleges, ranked_list=best, year=2021)
    pages.post("undo")
    run_jobs()
    page = pages.client.get(Import.objects.get().get_absolute_url()).text
    assert re.search("Correct or withdraw.*Best 2020.21</a>", page, re.DOTALL)
