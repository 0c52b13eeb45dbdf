"""The seven methods again, review by review, as the tests' independent reference."""

from math import sqrt
from statistics import fmean, quantiles

from hypothesis import strategies as st

YEARS = range(2019, 2023)
_given = st.lists(st.integers(1, 5), min_size=1, max_size=6)
histories = st.lists(
    st.dictionaries(st.sampled_from(YEARS), _given, min_size=1), min_size=2, max_size=8
)


def through(entity, year):
    return [(when, rating) for when, given in entity.items() if when <= year for rating in given]


def mean_of(reviews):
    return fmean(rating for _, rating in reviews)


def prior_mean(entities, year):
    means = [mean_of(reviews) for each in entities if (reviews := through(each, year))]
    return fmean(means + [3] * (20 - len(means)))


def scorer(method, entities, year, *, weight=10, threshold=3, half_life=2):
    """A function from one entity's (year, rating) pairs to its score, or None if unranked."""
    reviewed = [reviews for each in entities if (reviews := through(each, year))]
    mean, fewest = prior_mean(entities, year), 1
    if method in ("threshold", "listed"):
        fewest = threshold
    if method in ("mean", "threshold"):
        weight = 0
    if method == "percentile" and reviewed:
        counts = [len(reviews) for reviews in reviewed]
        weight = quantiles(counts, method="inclusive")[2] if len(counts) > 1 else counts[0]
    if method == "listed" and (listed := [each for each in reviewed if len(each) >= threshold]):
        weight, mean = fmean(map(len, listed)), fmean(map(mean_of, listed))

    def score(reviews):
        if len(reviews) < fewest:
            return None
        if method == "lower_bound":
            ratings = [rating for _, rating in reviews]
            p = {k: (ratings.count(k) + 1) / (len(ratings) + 5) for k in range(1, 6)}
            mu = sum(k * p[k] for k in p)
            return mu - 1.645 * sqrt((sum(k * k * p[k] for k in p) - mu**2) / (len(ratings) + 6))
        ages = [(year - when) / half_life if method == "decay" else 0 for when, _ in reviews]
        total = sum(0.5**age * rating for age, (_, rating) in zip(ages, reviews, strict=True))
        return (weight * mean + total) / (weight + sum(0.5**age for age in ages))

    return score


def scores(method, entities, year, **values):
    score = scorer(method, entities, year, **values)
    return [score(through(entity, year)) for entity in entities]


def rank(score, field):
    if score is None:
        return None
    return 1 + sum(round(other, 9) > round(score, 9) for other in field if other is not None)


def top(field, size):
    return {row for row, score in enumerate(field) if (rank(score, field) or size + 1) <= size}
