import re
from html import unescape
from xml.etree import ElementTree

import pytest

from rankings.models import Entity, Review, SiteProfile
from rankings.services.catalogue.entities import delete_entities, save_entity
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.services.publishing.live import refresh_live
from tests.clock import current_year
from tests.factories import make_entity
from tests.lists import fact_with, make_list, worked_list

LIVE = f"Live {current_year()}, provisional"
HOSTILE = '"><script>alert(1)</script> & \x0b\u202e' + "W" * 250


def says(client, entity, *, status=200, **parameters):
    """Its title. The image must be well-formed XML."""
    response = client.get(f"/reviews/{getattr(entity, 'pk', entity)}/badge.svg", parameters)
    assert response.status_code == status
    assert response["Content-Type"] == "image/svg+xml; charset=utf-8"
    return ElementTree.fromstring(response.content).findtext("{*}title")


@pytest.fixture
def elm(colleges):
    """With C = 1 and m = 3, Elm scores 4.60 and Oak 4.00."""
    colleges.methodologies.update(prior_weight=1, prior_mean=3)
    SiteProfile.objects.create(name="Campus Voice")
    make_entity(colleges, "Oak", ratings=[5])
    elm = make_entity(colleges, "Elm", ratings=[5, 5, 5, 5])
    publish_year(category=colleges, year=2020)
    refresh_live(colleges)
    return elm


def test_it_gives_a_score_or_a_rank_with_the_edition_and_the_site(client, elm):
    score = "Elm. 4.60 out of 5. Score from 4 reviews."
    assert says(client, elm) == f"{score} 2020 edition. Campus Voice."
    assert says(client, elm, year="live") == f"{score} {LIVE}. Campus Voice."
    assert says(client, elm, year=current_year()) == says(client, elm, year="live")
    rank = "Elm. #1 of 2. Best colleges. 2020 edition. Campus Voice."
    assert says(client, elm, show="rank", year=2020) == rank
    assert "There is no 2019 edition" in says(client, elm, year=2019, status=404)


def test_it_follows_a_correction_and_a_withdrawal(client, colleges, elm):
    assert "#1" in says(client, elm, show="rank", year=2020)
    hide_reviews(reviews=Review.objects.filter(entity=elm), reason="spam", by=None)
    edition = publish_year(category=colleges, year=2020, correction="They were paid for.")
    expected = "Elm. Not ranked: Best colleges. 2020 edition, revision 2. Campus Voice."
    assert says(client, elm, show="rank", year=2020) == expected
    withdraw_edition(edition=edition, reason="Still wrong.")
    assert "2020 edition was withdrawn" in says(client, elm, show="rank", year=2020, status=404)
    assert LIVE in says(client, elm)


def test_a_newcomer_is_unranked_and_then_has_its_live_score(client, colleges, elm):
    assert f"Not ranked: Best colleges. {LIVE}" in says(client, make_entity(colleges))
    new = make_entity(colleges, ratings=[1], year=current_year())
    refresh_live(colleges)
    assert f"2.00 out of 5. Score from 1 review. {LIVE}" in says(client, new)


def test_one_that_has_closed_keeps_only_its_pinned_years(client, elm):
    elm.closed_since = 2022
    save_entity(elm)
    assert says(client, elm) == f"Elm. Closed since 2022. {LIVE}. Campus Voice."
    assert "4.60" in says(client, elm, year=2020)


def test_after_a_merge_it_is_the_kept_ones_but_for_a_pinned_year(client, colleges, elm):
    oak = Entity.objects.get(name="Oak")
    merge_entities(keep=elm, duplicates=[oak], by=None)
    refresh_live(colleges)
    assert says(client, oak, year="live").startswith("Elm. 4.67 out of 5")
    assert says(client, oak, year=2020).startswith("Oak. 4.00 out of 5")


def test_a_deleted_ones_badge_names_only_the_site(client, colleges, elm):
    gone = make_entity(colleges, "Ash")
    pk = gone.pk
    assert "Ash" in says(client, pk)
    delete_entities(Entity.objects.filter(pk=pk))
    assert says(client, pk, status=404) == "Not listed. It may have been removed. Campus Voice."


def test_a_list_gives_a_grade_or_without_grades_a_rank(client, colleges):
    worked_list(colleges)
    b = Entity.objects.get(name="B")
    assert says(client, b, list="value").startswith(f"B. #1 of 4. Best value. {LIVE}")
    assert says(client, b, list="value", show="score").startswith("B. 53.9 ")
    assert "no such list" in says(client, b, list="other", status=404)
    size = fact_with(colleges, "size", {b: 100, **{f"Small {n}": n for n in range(20)}})
    make_list(colleges, {size: 100}, "largest")
    assert says(client, b, list="largest").startswith("B. A+ grade. Largest.")


def test_any_name_stays_text_in_the_image_and_in_its_snippet(client, colleges, settings):
    settings.SITE_URL = "https://reviews.example"
    entity = make_entity(colleges, ratings=[4])
    Entity.objects.update(name=HOSTILE)
    refresh_live(colleges)
    assert says(client, entity).startswith('"><script>alert(1)</script> & WWW')

    page = client.get(f"/badges/{entity.pk}/?year=live").text
    assert "<script>alert" not in page
    _score, rank = map(unescape, re.findall(r"<textarea[^>]*>(.*?)</textarea>", page, re.DOTALL))
    link = ElementTree.fromstring(rank.replace("\x0b", "").replace("></a>", "/></a>"))
    assert link.get("href").startswith(f"https://reviews.example/reviews/{entity.pk}/")
    [image] = link
    address = f"https://reviews.example/reviews/{entity.pk}/badge.svg?show=rank&year=live"
    assert image.get("src") == address
    assert image.get("alt").startswith('"><script>')


def test_its_page_offers_each_badge_once(client, colleges):
    worked_list(colleges)
    b = Entity.objects.get(name="B")
    assert f'href="/badges/{b.pk}/"' in client.get(b.get_absolute_url()).text
    page = client.get(f"/badges/{b.pk}/").text
    assert re.findall(r"<h2>(.*?)</h2>", page) == ["Rank in Best value"]
