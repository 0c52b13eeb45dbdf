import json

import pytest

from rankings.models import Review
from tests.api.calls import API, problems

JSON = "application/json"
NOT_JSON = (400, (None, "parse_error"))


@pytest.fixture
def send(as_visitor, elm):
    def send_(body, content_type=JSON):
        address = f"{API}/entities/{elm.pk}/my-review/"
        return as_visitor.generic("PUT", address, body, content_type)

    return send_


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", (400, ("rating", "required"))),
        ('{"rating": 6, "title": null}', (400, ("rating", "max_value"), ("title", "null"))),
        ('{"rating": 4.5}', (400, ("rating", "invalid"))),
        ('{"rating": true}', (400, ("rating", "invalid"))),
        ('{"rating": "4"}', (400, ("rating", "invalid"))),
        ('{"rating": NaN}', (400, ("rating", "invalid"))),
        ('{"rating": 4, "anonymous": "no"}', (400, ("anonymous", "invalid"))),
        ('{"rating": 4, "anonymus": true}', (400, ("anonymus", "unknown"))),
        ('{"rating": 4, "relation": ["a"]}', (400, ("relation", "invalid_choice"))),
        (r'{"rating": 4, "relation": "\ud800"}', (400, ("relation", "invalid_choice"))),
        (r'{"rating": 4, "text": "\u0000"}', (400, ("text", "null_characters_not_allowed"))),
        (r'{"rating": 4, "text": "\ud800"}', (400, ("text", "surrogate_characters_not_allowed"))),
        ("[]", (400, (None, "invalid"))),
        ("null", (400, (None, "null"))),
        ("{'rating': 4}", NOT_JSON),
        (b'{"text": "\xe9"}', NOT_JSON),
        pytest.param("[" * 100_000, NOT_JSON, id="deep"),
        pytest.param("9" * 5000, NOT_JSON, id="long number"),
        pytest.param(" " * (256 * 1024 + 1), (413, (None, "too_large")), id="large"),
    ],
)
def test_a_bad_body_is_refused_by_name(send, body, expected):
    assert problems(send(body)) == expected
    assert not Review.objects.exists()


def test_a_form_is_told_to_send_json(send):
    response = send("rating=4", "application/x-www-form-urlencoded")
    assert problems(response) == (415, (None, "unsupported_media_type"))
    assert b"application/json" in response.content


def test_a_body_of_unknown_length_is_not_taken_for_an_empty_one(as_visitor, elm):
    chunked = {"Transfer-Encoding": "chunked"}
    response = as_visitor.patch(f"{API}/entities/{elm.pk}/my-review/", headers=chunked)
    assert problems(response) == (411, (None, "length_required"))


def test_the_longest_review_fits_however_it_is_spelt(send):
    review = {"rating": 4, "title": "🎓" * 300, "text": "🎓" * 20_000}
    assert send(json.dumps(review)).status_code == 201
    assert send(json.dumps(review, ensure_ascii=False).encode("utf-8-sig")).status_code == 200
    too_long = json.dumps({"rating": 4, "text": "a" * 20_001})
    assert problems(send(too_long)) == (400, ("text", "max_length"))


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("nothing/", (404, (None, "not_found"))),
        ("categories", (308, (None, "moved"))),
        ("categories/parks/", (404, (None, "not_found"))),
        ("rankings/parks/live/", (404, (None, "not_found"))),
        (f"rankings/colleges/{10**30}/{10**30}/", (404, (None, "not_found"))),
        (f"entities/{10**30}/reviews/", (404, (None, "not_found"))),
        ("rankings/colleges/live/?page=2", (400, ("page", "unknown"))),
        ("rankings/colleges/live/?page_size=201", (400, ("page_size", "max_value"))),
        ("rankings/colleges/live/?cursor=%C3%A9", (404, ("cursor", "not_found"))),
        ("entities/?category=parks", (404, ("category", "not_found"))),
        ("entities/?reviewed=maybe", (400, ("reviewed", "invalid"))),
        ("entities/?q=%00", (400, (None, "invalid"))),
        ("entities/?format=xml", (404, ("format", "not_found"))),
        pytest.param("entities/?" + "a=1&" * 2000, (400, (None, "invalid")), id="many"),
    ],
)
def test_a_bad_address_is_refused_in_the_same_shape(anyone, colleges, address, expected):
    assert problems(anyone.get(f"{API}/{address}")) == expected


def test_a_wrong_method_lists_the_right_ones(anyone):
    response = anyone.post(f"{API}/categories/")
    assert problems(response) == (405, (None, "method_not_allowed"))
    assert response["Allow"] == "GET, HEAD, OPTIONS"


def test_another_origin_can_read_but_not_with_cookies(anyone, colleges):
    origin = {"Origin": "https://elsewhere.example"}
    response = anyone.get(f"{API}/rankings/colleges/live/", headers=origin)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "etag" in response["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in response
    assert "Access-Control-Allow-Origin" not in anyone.get("/accounts/login/", headers=origin)
