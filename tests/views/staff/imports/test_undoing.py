from rankings.models import Import, Job
from rankings.services.publishing.editions import publish_year, withdraw_edition
from tests.factories import run_jobs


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
