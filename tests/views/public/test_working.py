"""The one score and rank on an entity's page, and the working behind any edition's."""

import re

from rankings.services.catalogue.categories import create_category
from rankings.services.catalogue.merging import merge_entities
from rankings.services.publishing.editions import publish_years
from rankings.services.reviews.writing import save_review
from tests.factories import make_entity
from tests.lists import fact_with, worked_list
from tests.views.public.reading import read, rows


def test_the_page_leads_with_the_default_edition_and_counts_a_new_review_at_once(
    client, town, visitor
):
    ash = town["Ash"]
    page = read(client, ash.get_absolute_url())
    assert "3.93 From 4 reviews #2 of 4 Down 1 #1 in WA 2021 edition Why this score?" in page
    assert "Today" not in page
    assert "÷" not in page

    save_review(user=visitor, entity=ash, rating=1)
    page = read(client, ash.get_absolute_url())
    assert "3.93 From 4 reviews" in page
    assert "Today: 3.73 from 5 reviews" in page
    working = "/rankings/colleges/{}/why/" + f"{ash.pk}/"
    assert "(21 + 10 × 3.500) ÷ (5 + 10) = 3.73" in read(client, working.format("live"))
    assert "(20 + 10 × 3.500) ÷ (4 + 10) = 3.93" in read(client, working.format(2021))


def test_what_the_default_edition_lacks_leads_with_its_live_score(client, town, visitor):
    elm = town["Elm"]
    save_review(user=visitor, entity=elm, rating=5)
    assert "3.64 From 1 review Joining the ranking now Live" in read(client, elm.get_absolute_url())
    absent = read(client, f"/rankings/colleges/2021/why/{elm.pk}/", status=404)
    assert "Not ranked in this edition" in absent


def test_a_row_leads_to_its_own_editions_working(client, town):
    ranking = client.get("/rankings/colleges/2020/").text
    ash, birch, _cedar = re.findall(r'href="([^"]*/why/\d+/)"', ranking)
    assert "1 review, average 4.00" in rows(client, "/rankings/colleges/2020/")[1]
    assert "(4 + 10 × 3.500) ÷ (1 + 10) = 3.55" in read(client, birch)
    assert "The real reviews decide 29%" in read(client, ash)


def test_a_move_is_told_in_three_parts(client, town):
    overtaken = read(client, f"/rankings/colleges/2021/why/{town['Ash'].pk}/")
    assert "Why the rank moved from #1 to #2" in overtaken
    assert re.search(r"Own reviews – .* Everyone else’s Down 1 .* of method – ", overtaken)


def test_the_interval_is_the_reference_one(client, colleges, town):
    colleges.editions.live().update(variance=1, supported_weight=10)
    working = read(client, f"/rankings/colleges/live/why/{town['Ash'].pk}/")
    assert "between 3.42 and 4.44" in working


def test_a_merged_row_says_so_and_keeps_its_own_numbers(client, town):
    ash, cedar = town["Ash"], town["Cedar"]
    merge_entities(keep=ash, duplicates=[cedar], by=None)
    address = f"/rankings/colleges/2020/why/{cedar.pk}/"
    for listing in ("/rankings/colleges/2020/", "/rankings/colleges/2020/embed/"):
        merged = ["Since merged" in row for row in rows(client, listing)]
        assert merged == [False, False, True]
        assert f'class="name" href="{address}"' in client.get(listing).text
    page = read(client, address)
    assert "Cedar has since been merged into Ash" in page
    assert "(1 + 10 × 3.500) ÷ (1 + 10) = 3.27" in page


def test_an_old_edition_of_a_list_is_explained_by_its_own_figures(client, colleges):
    value = worked_list(colleges, year=2020)
    publish_years(category=colleges, ranked_list=value, years=[2020])
    fact_with(colleges, "graduation", {"A": 10}, year=2021)
    pk = colleges.entities.get(name="A").pk
    page = read(client, f"/rankings/colleges/by/value/2020/why/{pk}/")
    assert "Scores 53.03 · #2 of 4" in page
    assert "90 in 2020" in page


def test_another_categorys_entity_has_no_working_here(client, colleges):
    other = make_entity(create_category("films"), ratings=[5])
    assert client.get(f"/rankings/colleges/live/why/{other.pk}/").status_code == 404
