import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rankings.models import Entity, Review
from tests.factories import run_jobs

pytestmark = pytest.mark.slow

SURVEY = "Our survey\n\nWhich one?;Mark;When\nÉlm;10;01.02.2020\nOak;6;02.02.2020\nOak;none;\n"


def test_from_an_empty_site_to_a_ranking_and_back(page, sign_in, admin_user):
    def press(name, *, leads_to):
        page.get_by_role("button", name=name).click()
        expect(page.get_by_text(leads_to).first).to_be_visible()

    sign_in(page, admin_user)
    page.goto("/staff/imports/")
    page.get_by_label("If something else, what?").fill("Schools")
    page.get_by_label("What is one of those called?").fill("school")
    press("Add category", leads_to="Import a file")

    file = {"name": "survey.csv", "mimeType": "text/csv", "buffer": SURVEY.encode("cp1252")}
    page.get_by_label("File").set_input_files(file)
    press("Upload", leads_to="Élm")
    page.get_by_label("Which one?").select_option("entity")
    page.get_by_label("Mark").select_option("rating")
    page.get_by_label("When").select_option("date")
    page.get_by_text("More settings").click()
    page.get_by_label("Rating scale").fill("1:10")
    press("Preview", leads_to="Day and month cannot be told apart")
    assert Axe().run(page).violations_count == 0
    page.get_by_label("Date order").select_option("dmy")
    press("Preview again", leads_to='Line 6, column "Mark"')
    assert not Review.objects.exists()

    press("Load without the bad row", leads_to="Waiting for a worker")
    run_jobs()
    expect(page.get_by_role("link", name="See the ranking")).to_be_visible()
    stored = Review.objects.values_list("entity__name", "rating", "written_at__month")
    assert set(stored) == {("Élm", 5, 2), ("Oak", 3, 2)}

    page.get_by_text("Undo this import").click()
    press("Undo it", leads_to="Waiting for a worker")
    run_jobs()
    expect(page.get_by_role("heading", name="Undone")).to_be_visible()
    assert not Entity.objects.exists()
