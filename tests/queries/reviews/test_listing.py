import random

from rankings.models import Review
from rankings.queries.reviews.filters import ListedCounts, ReviewFilter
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
            add_reviews(
                entity, draw.choices([1, 3, 4, 5], k=2), year=year, helpful_votes=votes, text="Fine"
            )
    shown = list(Review.objects.all())
    add_reviews(entity, [5], status=Review.Status.HIDDEN, helpful_votes=9, text="Hidden")
    add_reviews(entity, [1, 4, 5], helpful_votes=1)
    filters = {
        ReviewFilter(): {1, 3, 4, 5},
        ReviewFilter(rating=4): {4},
        ReviewFilter(tone="positive", words="fine"): {4, 5},
    }

    for sort, key in KEYS.items():
        for chosen, ratings in filters.items():
            histogram = ListedCounts(entity).histogram(chosen)
            wanted = [review for review in shown if review.rating in ratings]
            wanted.sort(key=lambda review, key=key: (key(review), -review.year, -review.pk))
            pages = [
                slice_reviews(entity, chosen, slice(at, at + 7), sort=sort, histogram=histogram)
                for at in range(0, 28, 7)
            ]
            assert pages == [wanted[at : at + 7] for at in range(0, 28, 7)]
