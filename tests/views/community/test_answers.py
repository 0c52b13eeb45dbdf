import re

import pytest
from django.db import OperationalError, connection

from rankings.services.catalogue.entities import save_entity
from rankings.services.reviews.questions import save_question
from tests.factories import PASSWORD, make_entity, make_question
from tests.services.moderating import write
from tests.views.public.reading import read


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm")


@pytest.fixture
def address(elm):
    return f"/reviews/write/{elm.pk}/"


@pytest.fixture
def fields(colleges):
    """The names under which the form sends its answers."""
    return [f"answer_{make_question(colleges, label).pk}" for label in ("Food", "Wifi")]


def filled_in(page):
    """What a browser would send of the page's hidden fields and stars."""
    inputs = re.findall(r'<input type="(hidden|radio)" name="(\w+)" value="(.*?)"(.*?)>', page.text)
    return {
        name: value for kind, name, value, rest in inputs if kind == "hidden" or "checked" in rest
    }


def answers(user):
    return {each.question.slug: each.rating for each in user.reviews.get().given_answers}


def test_an_answer_is_given_shown_changed_and_cleared(member, visitor, elm, address, fields):
    food, wifi = fields
    blank = filled_in(member.get(address))
    for _double_click in range(2):
        assert member.post(address, blank | {"rating": 4, food: 2}).url == elm.get_absolute_url()
    assert answers(visitor) == {"food": 2}
    assert "Food 2 ★" in read(member, "/reviews/mine/")

    member.post(address, filled_in(member.get(address)) | {wifi: 5})
    assert answers(visitor) == {"food": 2, "wifi": 5}
    member.post(address, filled_in(member.get(address)) | {food: ""})
    assert answers(visitor) == {"wifi": 5}
    assert "Choose 1 to 5 stars, or none." in member.post(address, {"rating": 4, food: 6}).text


def test_answers_that_a_form_did_not_show_are_not_wiped(member, visitor, elm, address, fields):
    blank = filled_in(member.get(address))
    write(visitor, elm, answers={"food": 2})
    older = filled_in(member.get(address))
    write(visitor, elm, answers={"wifi": 3})
    for tab in (blank, older):
        page = member.post(address, tab | {"rating": 1}, follow=True)
        assert [filled_in(page)[name] for name in ("rating", *fields)] == ["1", "2", "3"]

    food = elm.category.questions.get(slug="food")
    food.retired = True
    save_question(food)
    assert "Food" not in member.get(address).text
    member.post(address, {"rating": 3, fields[0]: ""})
    assert answers(visitor) == {"food": 2, "wifi": 3}


def test_answers_outlast_signing_in_and_an_outage(client, visitor, address, fields):
    def down(*arguments):
        raise OperationalError("the database is away")

    typed = {"rating": 4, fields[0]: 2, fields[1]: ""}
    entrance = client.post(address, typed, follow=True).context["login_url"]
    page = client.post(entrance, {"login": visitor.email, "password": PASSWORD}, follow=True)
    with connection.execute_wrapper(down):
        page = client.post(address, filled_in(page))
    assert page.status_code == 503
    client.post(address, filled_in(page))
    assert answers(visitor) == {"food": 2}


def test_a_locked_entity_takes_a_name_off_but_no_new_answer(member, visitor, elm, address, fields):
    write(visitor, elm, answers={"food": 2})
    elm.locked = True
    save_entity(elm)
    unnamed = filled_in(member.get(address)) | {"anonymous": "on"}
    assert member.post(address, unnamed | {fields[0]: 5}).status_code == 403
    assert member.post(address, unnamed).status_code == 302
    assert answers(visitor) == {"food": 2}
