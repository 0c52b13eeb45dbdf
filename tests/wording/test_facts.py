import pytest

from rankings.models import Condition, Fact
from rankings.wording.facts import condition_in_words, fact_value


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        (1555.33, "plain", "1,555"),
        (3.456, "plain", "3.46"),
        (2.675, "plain", "2.68"),  # As a float it is a little less than that.
        (1000.5, "plain", "1,001"),
        (999.999, "plain", "1,000"),
        (0.1225, "share", "12.3%"),
        (0.00421, "plain", "0.0042"),
        (-0.0, "plain", "0"),
        (1e15, "plain", "1,000,000,000,000,000"),
        (9100, "money", "$9,100"),
        (9.5, "money", "$9.50"),
        (-1200, "money", "−$1,200"),
        (88, "percent", "88%"),
        (0.879233, "share", "87.9%"),
        (0.07, "share", "7%"),
        ("Public", "money", "Public"),
    ],
)
def test_a_value_is_shown_in_its_facts_format(value, format, shown):
    assert fact_value(value, Fact(format=format)) == shown


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"minimum": 0.87555}, "Rate: at least 87.555%"),
        ({"maximum": 0}, "Rate: at most 0%"),
        ({"minimum": 0, "maximum": 0.5}, "Rate: 0% to 50%"),
        ({"choices": ["Low", "Fair", "High"]}, "Rate: Low, Fair or High"),
    ],
)
def test_a_condition_is_stated_without_rounding(terms, words):
    assert condition_in_words(Condition(fact=Fact(label="Rate", format="share"), **terms)) == words
