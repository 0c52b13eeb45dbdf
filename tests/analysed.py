"""Categories for the staff's analyses: one that tells Niche's story, and those that tell none."""

from rankings.services.catalogue.categories import create_category
from rankings.services.publishing.methodologies import set_methodology
from tests.factories import add_reviews, make_entity


def make_neighborhoods():
    """With C = 10 and m = 3.5, at the end of 2021:

                 reviews  sum  mean   score   threshold rank  Bayesian rank
    Oak Park        60    276  4.6    4.4429        2              1
    Elm Row         40    176  4.4    4.22          3              2
    Larkspur         6     30  5      4.0625        1              3
    Birch Hill      20     80  4      3.8333        4              4
    Tiny Court       1      5  5      3.6364        -              5
    Mill End        10     20  2      2.75          5              6
    """
    category = create_category("neighborhoods")
    set_methodology(category=category, reason="As in the article.", prior_mean=3.5)
    for name, first, second in [
        ("Oak Park", [5, 5, 5, 4, 4] * 6, [5, 5, 5, 4, 4] * 6),
        ("Elm Row", [5, 5, 4, 4, 4] * 4, [5, 5, 4, 4, 4] * 4),
        ("Larkspur", [5] * 4, [5] * 2),
        ("Birch Hill", [5, 3] * 5, [5, 3] * 5),
        ("Tiny Court", [], [5]),
        ("Mill End", [2] * 5, [2] * 5),
    ]:
        add_reviews(make_entity(category, name, ratings=first, year=2020), second, year=2021)
    return category


# Each entity's ratings by year, and the start of the sentence on what cannot be said.
THIN = {
    "empty": ([], "No college has a review yet"),
    "unreviewed": ([{}], "No college has a review yet"),
    "single entity": ([{2020: [5, 4], 2021: [3]}], "Only one college has a review"),
    "all equal": ([{2020: [4, 4], 2021: [4]}, {2020: [4] * 6}], "Every review gives 4 stars"),
}


TOO_FEW = "The reviews are too few to choose C from."


def make_enough_neighborhoods():
    """With 15 more that have a one-star review in each year, 20 have two reviews or more."""
    category = make_neighborhoods()
    fill(category, [{2020: [1], 2021: [1]}] * 15)
    return category


def fill(category, entities):
    for years in entities:
        entity = make_entity(category)
        for year, ratings in years.items():
            add_reviews(entity, ratings, year=year)
