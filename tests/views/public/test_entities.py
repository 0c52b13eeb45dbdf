import json
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rankings.caching.results import forget_everything
from rankings.models import Review
from rankings.models.moderation import Reason
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.votes import set_vote
from rankings.services.reviews.writing import save_review
from tests.factories import add_reviews, make_entity, make_user
from tests.views.public.reading import read, rows, titles


def structured_data(client, entity):
    page = client.get(entity.get_absolute_url()).text
    return json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])


def test_the_page_has_the_histogram_and_every_years_numbers(client, town):
    assert "Plain average 5.00" in (page := read(client, town["Ash"].get_absolute_url()))
    assert "5 stars 4 4 stars 0" in page
    assert rows(client, town["Birch"].get_absolute_url())[1:] == [
        "2021 1 4.24 11 Up 1 Up 1 – –",
        "2020 2 3.55 1",
    ]


def test_no_rating_is_claimed_without_a_review(client, town):
    assert "aggregateRating" not in structured_data(client, town["Elm"])
    assert "Write the first review" in read(client, town["Elm"].get_absolute_url())
    rating = structured_data(client, town["Ash"])["aggregateRating"]
    assert (rating["ratingValue"], rating["ratingCount"]) == (3.93, 4)


def test_search_engines_are_given_the_score_that_the_page_leads_with(client, town):
    add_reviews(town["Birch"], [1], year=2022)
    rating = structured_data(client, town["Birch"])["aggregateRating"]
    assert (rating["ratingValue"], rating["ratingCount"]) == (4.24, 11)
    assert (
        "scores 4.24 out of 5 from 11 reviews" in client.get(town["Birch"].get_absolute_url()).text
    )


def test_old_addresses_survive_a_rename_and_a_merge(client, town, admin_user):
    ash, elm = town["Ash"], town["Elm"]
    old = ash.get_absolute_url()
    client.get(old)
    ash.name = "Aspen"
    save_entity(ash)
    merge_entities(keep=ash, duplicates=[elm], by=admin_user)
    new = f"/reviews/{ash.pk}/aspen/"
    for address in (old, f"/reviews/{ash.pk}/", elm.get_absolute_url()):
        moved = client.get(address)
        assert (moved.status_code, moved.url) == (301, new)
    assert f'rel="canonical" href="http://testserver{new}"' in client.get(new).text
    sitemap = client.get("/sitemap-reviews.xml").text
    assert new in sitemap
    assert "/elm/" not in sitemap


def test_reviews_are_sorted_and_filtered(client, colleges, visitor):
    entity = make_entity(colleges)
    old, *_ = add_reviews(entity, [3], year=2018, title="old")
    add_reviews(entity, [5], year=2019, title="best")
    add_reviews(entity, [1], year=2020, title="worst")
    set_vote(user=visitor, review=old, helpful=True)
    address = entity.get_absolute_url()
    assert titles(client, address) == ["worst", "best", "old"]
    assert titles(client, address, sort="helpful") == ["old", "worst", "best"]
    assert titles(client, address, sort="highest") == ["best", "old", "worst"]
    assert titles(client, address, sort="lowest") == ["worst", "old", "best"]
    assert titles(client, address, stars=5) == ["best"]
    assert "No written review matches" in read(client, address, stars=2)
    assert read(client, address).count("Imported") == 3


def test_a_remembered_page_keeps_no_hidden_review_and_no_old_name(
    client, town, visitor, admin_user
):
    address = town["Ash"].get_absolute_url()
    save_review(user=visitor, entity=town["Ash"], rating=1, text="Dreadful")
    assert re.search("Visitor .* Dreadful", read(client, address))
    visitor.display_name = "Renamed"
    visitor.save()
    assert "Visitor" not in read(client, address)
    hide_reviews(reviews=Review.objects.filter(user=visitor), reason=Reason.SPAM, by=admin_user)
    page = read(client, address)
    assert "Dreadful" not in page
    assert "Today" not in page


def test_an_anonymous_review_gives_nothing_away(client, member, town):
    author = make_user("Zelda Quixote")
    save_review(user=author, entity=town["Elm"], rating=2, text="Cold rooms", anonymous=True)
    for reader in (client, member):
        page = reader.get(town["Elm"].get_absolute_url()).text
        assert "Cold rooms" in page
        assert not re.search("zelda|>Z<", page, re.IGNORECASE)


def test_what_people_write_stays_text(client, colleges):
    text = '</script><img src=x onerror="alert(1)">'
    entity = make_entity(colleges, text, city=text, region=text, description=text)
    add_reviews(entity, [4], title=text, text=text, author=text)
    refresh_live(colleges)
    addresses = ["/", "/rankings/colleges/", "/search/?q=img", "/search/suggestions/?q=img"]
    for address in [*addresses, entity.get_absolute_url(), f"/compare/?id={entity.pk}"]:
        page = client.get(address).text
        assert "&lt;img src=x" in page
        assert "<img" not in page
    assert structured_data(client, entity)["name"] == text


@pytest.mark.parametrize("path", ["/reviews/{pk}/crowded/", "/reviews/mine/", "/search/?q=crowded"])
def test_queries_do_not_grow_with_rows(member, colleges, visitor, path):
    entity = make_entity(colleges, "Crowded")

    def queries_with_more(count):
        for _ in range(count):
            save_review(user=make_user(), entity=entity, rating=4)
            save_review(user=visitor, entity=make_entity(colleges, "Crowded too"), rating=4)
        refresh_live(colleges)
        forget_everything()
        with CaptureQueriesContext(connection) as queries:
            assert member.get(path.format(pk=entity.pk)).status_code == 200
        return len(queries)

    assert queries_with_more(1) == queries_with_more(4)


def test_a_page_never_seen_reads_only_its_own_rows(member, colleges, django_assert_num_queries):
    seen, other = (make_entity(colleges, name, ratings=[4]) for name in ("Ash", "Birch"))
    refresh_live(colleges)
    member.get(seen.get_absolute_url())
    member.get("/search/?q=ash")
    member.get(f"/reviews/{seen.pk}/badge.svg")
    save_review(user=make_user(), entity=other, rating=5, text="New")
    stranger = Client()
    for address, queries in [
        (other.get_absolute_url(), 7),
        (f"/compare/?id={seen.pk}&id={other.pk}", 6),
        ("/search/?q=birch", 5),
        (f"/rankings/colleges/live/why/{other.pk}/", 4),
        (f"/reviews/{other.pk}/badge.svg", 3),
    ]:
        with django_assert_num_queries(queries):
            assert "Birch" in stranger.get(address).text
    # What shows whether the kept parts hold; then the session, account, claim, review and votes.
    with django_assert_num_queries(5 + 5):
        member.get(other.get_absolute_url())


def test_one_members_votes_and_token_are_not_shown_to_the_next(client, member, town, visitor):
    address = town["Cedar"].get_absolute_url()
    set_vote(user=visitor, review=add_reviews(town["Cedar"], [1], text="Cold")[0], helpful=True)
    assert 'aria-pressed="true"' in member.get(address).text
    assert "csrf" not in client.get(address).text
    client.force_login(make_user())
    page = client.get(address).text
    assert 'aria-pressed="false"' in page
    assert "Visitor<" not in page
