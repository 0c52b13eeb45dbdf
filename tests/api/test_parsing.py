from datetime import date

import pytest
from rest_framework import serializers

from rankings.api.parsing import BodySerializer
from rankings.api.serializers.reviews import OwnReviewSerializer
from rankings.models import Review


class Varied(BodySerializer):
    share = serializers.FloatField(required=False)
    link = serializers.URLField(required=False)
    day = serializers.DateField(required=False)
    stars = serializers.ChoiceField([1, 2], required=False)
    marks = serializers.DictField(child=serializers.IntegerField(), required=False)
    tags = serializers.ListField(child=serializers.CharField(), required=False)
    shown = serializers.BooleanField(source="is_shown", required=False)
    size = serializers.IntegerField(default=7, allow_null=True)


@pytest.mark.parametrize(
    ("body", "values"),
    [
        ({"share": 1}, {"share": 1.0}),
        ({"link": "https://example.org"}, {"link": "https://example.org"}),
        ({"day": "2020-06-01"}, {"day": date(2020, 6, 1)}),
        ({"stars": 2}, {"stars": 2}),
        ({"tags": ["a"]}, {"tags": ["a"]}),
        ({"shown": False}, {"is_shown": False}),
        ({"size": None}, {"size": None}),
    ],
)
def test_a_body_takes_any_type_of_field(body, values):
    serializer = Varied(data=body)
    assert serializer.is_valid(), serializer.errors
    assert serializer.validated_data == {"size": 7} | values


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("share", "0.5", "Give a number, without quotes."),
        ("share", True, "Give a number, without quotes."),
        ("stars", "2", "Give a number, without quotes."),
        ("shown", 1, "Give true or false, without quotes."),
        ("tags", ["a", 0], {1: "Give text in quotes."}),
        ("marks", {"art": 1, "law": "2"}, {"law": "Give a number, without quotes."}),
    ],
)
def test_a_value_of_the_wrong_json_type_is_not_converted(name, value, message):
    serializer = Varied(data={name: value})
    assert not serializer.is_valid()
    assert serializer.errors == {name: message}


def test_an_author_can_read_back_all_that_they_can_set():
    assert set(Review.CONTENT) <= OwnReviewSerializer().fields.keys()
