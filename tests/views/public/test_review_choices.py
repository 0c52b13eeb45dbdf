"""Which reviews an entity's page, the API and the home page show."""

import pytest

from rankings.models import Review
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.replies import save_reply
from rankings.services.reviews.writing import delete_own_review, save_review
from reviewsite.refusals import NotAllowed
from tests.factories import add_reviews, make_entity, make_representative, make_user
from tests.views.public.reading import read, titles


@pytest.fixture
def elm(colleges):
    elm = make_entity(colleges, "Elm", ratings=[1] * 12 + [5] * 12, year=2021)
    add_reviews(elm, [1], year=2017, title="cold", text="The café shuts early.", relation="parent")
    add_reviews(elm, [2], year=2018, title="dull", text="Early CAFE, 50% off", relation="student")
    add_reviews(elm, [3], year=2019, title="fair", author="Zelda")
    author = make_user("Zelda Quixote")
    save_review(user=author, entity=elm, rating=4, title="good", relation="student", anonymous=True)
    return elm


def test_pages_and_the_api_search_and_filter_alike(client, elm):
    def in_api(query):
        query = {key.replace("stars", "tone"): value for key, value in query.items()}
        reply = client.get(f"/api/v1/entities/{elm.pk}/reviews/", query)
        return [each["title"] for each in reply.json()["results"] if each["title"]]

    for query, expected in [
        ({"stars": "critical"}, ["dull", "cold"]),
        ({"stars": "critical", "sort": "lowest"}, ["cold", "dull"]),
        ({"stars": "positive"}, ["good"]),
        ({"relation": "student", "sort": "lowest"}, ["dull", "good"]),
        ({"q": "early cafe?", "sort": "highest"}, ["dull", "cold"]),
        ({"q": '"early café"'}, ["dull"]),
        ({"q": "Cold shuts"}, ["cold"]),
        ({"q": "%"}, ["dull"]),
        ({"q": "cafe", "relation": "parent", "stars": "critical"}, ["cold"]),
        ({"q": "zelda"}, []),
    ]:
        assert titles(client, elm.get_absolute_url(), **query) == in_api(query) == expected, query
    assert in_api({"rating": 5, "tone": "critical", "sort": "highest"}) == []


def test_imported_ratings_without_words_are_counted_and_not_listed(client, elm, visitor):
    save_review(user=visitor, entity=elm, rating=5)
    address = elm.get_absolute_url()
    assert client.get(address).text.count("<article") == 5
    page = read(client, address)
    assert "29 reviews" in page
    assert "24 more people gave only a rating" in page
    assert "Next" not in page
    assert "Anyone Student (2) Parent (1)" in page
    assert "2 reviews match" in read(client, address, stars="critical")
    assert len(client.get(f"/api/v1/entities/{elm.pk}/reviews/").json()["results"]) == 29


def test_what_is_not_listed_takes_no_reply(elm):
    with pytest.raises(NotAllowed, match="takes no reply"):
        save_reply(user=make_representative(elm), review=elm.reviews.earliest("pk"), text="Sorry")


def test_the_home_page_has_each_entitys_latest_words_until_they_go(client, colleges, elm, visitor):
    oak = make_entity(colleges, "Oak")
    save_review(user=visitor, entity=oak, rating=2, text="Damp rooms")
    page = read(client, "/")
    assert page.index("Damp rooms") < page.index("50% off")
    assert "shuts early" not in page

    delete_own_review(user=visitor, entity=oak)
    assert "Damp rooms" not in read(client, "/")
    hide_reviews(reviews=Review.objects.filter(title="dull"), reason="spam", by=None)
    page = read(client, "/")
    assert "50% off" not in page
    assert "shuts early" in page
