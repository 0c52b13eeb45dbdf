import pytest
from django.test import Client

from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.factories import add_reviews, make_entity


@pytest.fixture
def town(colleges):
    """With C = 10 and m = 3.5, by score:

    2020: Ash 55/14 = 3.93, Birch 39/11 = 3.55, Cedar 36/11 = 3.27
    2021: Birch 89/21 = 4.24, Ash 3.93, Dale 40/11 = 3.64, Cedar 3.27
    """
    set_methodology(category=colleges, reason="A fixed prior.", prior_mean=3.5)
    places = {
        "Ash": make_entity(colleges, "Ash", ratings=[5] * 4, city="Seattle", region="WA"),
        "Birch": make_entity(colleges, "Birch", ratings=[4], city="Salem", region="OR"),
        "Cedar": make_entity(colleges, "Cedar", ratings=[1], city="Tacoma", region="WA"),
        "Dale": make_entity(colleges, "Dale", ratings=[5], year=2021),
        "Elm": make_entity(colleges, "Elm", city="Salem", region="OR"),
    }
    add_reviews(places["Birch"], [5] * 10, year=2021)
    publish_years(category=colleges, years=[2020, 2021])
    refresh_live(colleges)
    return places


@pytest.fixture
def member(visitor):
    client = Client()
    client.force_login(visitor)
    return client
