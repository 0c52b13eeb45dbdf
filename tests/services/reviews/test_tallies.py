from collections import Counter
from random import Random

from rankings.models import Review, Tally
from rankings.models.tally import STAR_FIELDS
from rankings.services.reviews.tallies import recounting
from rankings.services.write_lock import begin_change
from tests.factories import add_reviews, make_entity


def test_tallies_match_the_visible_reviews_through_any_changes(colleges):
    random = Random(7)
    entities = [make_entity(colleges) for _ in range(3)]
    for _ in range(60):
        ratings = random.choices(range(1, 6), k=3)
        add_reviews(random.choice(entities), ratings, year=random.randint(2019, 2021))
        ids = list(Review.objects.order_by("pk").values_list("pk", flat=True))
        some = Review.objects.filter(pk__in=random.choices(ids, k=random.randint(0, 12)))
        changes = {"rating": random.randint(1, 5), "status": random.choice(Review.Status.values)}
        begin_change(colleges.pk)
        with recounting(some):
            if random.random() < 0.4:
                some.delete()
            else:
                some.update(**changes)

        expected = Counter(Review.objects.visible().values_list("entity", "year", "rating"))
        stored = {
            (entity, year, rating): count
            for entity, year, *counts in Tally.objects.values_list("entity", "year", *STAR_FIELDS)
            for rating, count in enumerate(counts, 1)
            if count
        }
        assert stored == expected
        assert Tally.objects.count() == len({key[:2] for key in expected})
