from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from rankings.models import Report, Review
from rankings.services.catalogue.entities import save_entity
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.reviews.writing import save_review
from tests.api.calls import API, caller, problems, walk
from tests.factories import add_reviews, make_user


@pytest.fixture
def mine(elm):
    return f"{API}/entities/{elm.pk}/my-review/"


@pytest.fixture
def theirs(elm):
    review, _ = save_review(user=make_user("Author"), entity=elm, rating=2)
    return f"{API}/reviews/{review.pk}/"


def test_write_retry_edit_and_delete(as_visitor, anyone, elm, mine):
    def stars():
        return list(anyone.get(f"{API}/entities/{elm.pk}/").json()["histogram"].values())

    first, again = (as_visitor.put(mine, {"rating": 5, "text": "Good 🎓"}) for _ in range(2))
    assert (first.status_code, again.status_code, stars()) == (201, 200, [0, 0, 0, 0, 1])
    assert first.json() == again.json() == as_visitor.get(mine).json()

    edited = as_visitor.put(mine, {**first.json(), "rating": 2}).json()
    assert (edited["edited"], edited["text"], stars()) == (True, "Good 🎓", [0, 1, 0, 0, 0])
    assert as_visitor.patch(mine, {"text": ""}).json() == {**edited, "text": ""}

    assert [as_visitor.delete(mine).status_code for _ in range(2)] == [204, 204]
    assert stars() == [0] * 5
    assert problems(as_visitor.patch(mine, {"rating": 3})) == (404, (None, "not_found"))


def test_requests_at_the_same_moment_give_one_review(transactional_db, visitor, mine):
    def write(client):
        try:
            return client.put(mine, {"rating": 4}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        statuses = sorted(pool.map(write, [caller(visitor) for _ in range(4)]))
    assert (statuses, Review.objects.count()) == ([200, 200, 200, 201], 1)


def test_an_anonymous_review_names_nobody_even_after_an_edit(as_visitor, anyone, elm, mine):
    written = as_visitor.put(mine, {"rating": 1, "anonymous": True}).json()
    as_visitor.put(mine, {"rating": 2})
    public = {
        "id": written["id"],
        "entity": elm.pk,
        "rating": 2,
        "answers": {},
        "title": "",
        "text": "",
        "author": "Anonymous",
        "relation": "",
        "written_on": str(Review.objects.get().written_at.date()),
        "edited": True,
        "imported": False,
        "label": None,
        "helpful_votes": 0,
        "reply": None,
    }
    assert walk(anyone, f"{API}/entities/{elm.pk}/reviews/") == [public]
    assert anyone.get(f"{API}/reviews/{written['id']}/").json() == public


def test_a_hidden_review_is_seen_by_its_author_alone(as_visitor, admin_user, elm, mine):
    review = f"{API}/reviews/{as_visitor.put(mine, {'rating': 1}).json()['id']}/"
    hide_reviews(reviews=Review.objects.all(), reason="spam", by=admin_user)
    other = caller(make_user())
    assert walk(other, f"{API}/entities/{elm.pk}/reviews/") == []
    assert walk(other, f"{API}/me/reviews/") == []
    assert other.get(review).status_code == other.get(mine).status_code == 404
    assert other.put(f"{review}vote/").status_code == 404
    assert other.post(f"{review}report/", {"reason": "spam"}).status_code == 404

    [own] = walk(as_visitor, f"{API}/me/reviews/")
    assert (own["status"], own["explanation"]) == ("hidden", "Spam or advertising")
    assert as_visitor.put(mine, {"rating": 2}).json()["status"] == "held"
    assert "no-store" in as_visitor.get(mine)["Cache-Control"]


def test_reviews_are_filtered_by_rating(anyone, elm):
    add_reviews(elm, [1, 4, 4], author="From a file")
    rows = walk(anyone, f"{API}/entities/{elm.pk}/reviews/?rating=4")
    assert [(row["author"], row["imported"]) for row in rows] == [("From a file", True)] * 2


def test_a_locked_entity_takes_no_review(as_visitor, elm, mine):
    elm.locked = True
    save_entity(elm)
    assert problems(as_visitor.put(mine, {"rating": 5})) == (403, (None, "permission_denied"))


def test_one_vote_a_person_and_none_for_ones_own(as_visitor, theirs, mine):
    vote = f"{theirs}vote/"
    for call in (as_visitor.put, as_visitor.put, as_visitor.get):
        assert call(vote).json() == {"helpful": True, "helpful_votes": 1}
    for call in (as_visitor.delete, as_visitor.delete, as_visitor.get):
        assert call(vote).json() == {"helpful": False, "helpful_votes": 0}
    assert problems(as_visitor.put(vote, {"helpful": False})) == (400, ("helpful", "unknown"))
    own = as_visitor.put(mine, {"rating": 5}).json()["id"]
    assert as_visitor.put(f"{API}/reviews/{own}/vote/").status_code == 403


def test_a_report_is_made_once_and_hides_nothing(as_visitor, theirs):
    replies = [as_visitor.post(f"{theirs}report/", {"reason": "spam"}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [201, 200]
    assert Report.objects.get().reason == "spam"
    assert as_visitor.get(theirs).json()["author"] == "Author"


def test_the_limit_is_shared_with_the_pages(as_visitor, visitor, elm, mine, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "REVIEW": (1, 600)}
    save_review(user=visitor, entity=elm, rating=3)
    response = as_visitor.put(mine, {"rating": 5})
    assert problems(response) == (429, (None, "rate_limited"))
    assert 0 < int(response["Retry-After"]) <= 600
    assert Review.objects.get().rating == 3
