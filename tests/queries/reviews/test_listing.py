import random

from rankings.models import Review
from rankings.queries.reviews.listing import Sort, slice_reviews
from tests.factories import add_reviews, make_entity

KEYS = {
    Sort.NEWEST: lambda review: 0,
    Sort.HELPFUL: lambda review: -review.helpful_votes,
    Sort.HIGHEST: lambda review: -review.rating,
    Sort.LOWEST: lambda review: review.rating,
}


def test_pages_of_any_order_neither_repeat_nor_drop_a_review(colleges):
    entity, draw = make_entity(colleges), random.Random(1)
    for year in (2021, 2019, 2020):
        for votes in (0, 2, 0, 1):
            add_reviews(entity, draw.choices([1, 3, 4, 5], k=2), year=year, helpful_votes=votes)
    shown = list(Review.objects.all())
    add_reviews(entity, [5], status=Review.Status.HIDDEN, helpful_votes=9)
    histogram = [sum(review.rating == stars for review in shown) for stars in range(1, 6)]

    for sort, key in KEYS.items():
        for stars in (None, 4):
            wanted = [review for review in shown if stars in (None, review.rating)]
            wanted.sort(key=lambda review, key=key: (key(review), -review.year, -review.pk))
            pages = [
                slice_reviews(
                    entity, slice(at, at + 7), sort=sort, stars=stars, histogram=histogram
                )
                for at in range(0, 28, 7)
            ]
            assert pages == [wanted[at : at + 7] for at in range(0, 28, 7)]
