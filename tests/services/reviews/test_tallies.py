from collections import Counter
from random import Random

from rankings.models import Answer, AnswerTally, Review, Tally
from rankings.models.tally import STAR_FIELDS
from rankings.services.reviews.tallies import recounting
from rankings.services.write_lock import begin_change
from tests.factories import add_answers, add_reviews, make_entity, make_question


def assert_counted(model, key, ratings):
    expected = Counter(ratings)
    stored = {
        (*row[: len(key)], rating): count
        for row in model.objects.values_list(*key, *STAR_FIELDS)
        for rating, count in enumerate(row[len(key) :], 1)
        if count
    }
    assert stored == expected
    assert model.objects.count() == len({row[:-1] for row in expected})


def test_tallies_match_the_visible_reviews_through_any_changes(colleges):
    random = Random(7)
    entities = [make_entity(colleges) for _ in range(3)]
    questions = [make_question(colleges) for _ in range(2)]
    for _ in range(40):
        ratings = random.choices(range(1, 6), k=3)
        added = add_reviews(random.choice(entities), ratings, year=random.randint(2019, 2021))
        add_answers(added[0], dict(zip(questions, ratings[random.randint(1, 2) :], strict=False)))
        ids = list(Review.objects.order_by("pk").values_list("pk", flat=True))
        some = Review.objects.filter(pk__in=random.choices(ids, k=random.randint(0, 12)))
        changes = {"rating": random.randint(1, 5), "status": random.choice(Review.Status.values)}
        begin_change(colleges.pk)
        with recounting(some):
            if random.random() < 0.4:
                some.delete()
            else:
                some.update(**changes)
                Answer.objects.filter(review__in=some, rating=1).update(rating=2)

        visible = Review.objects.visible()
        assert_counted(Tally, ["entity", "year"], visible.values_list("entity", "year", "rating"))
        answers = Answer.objects.filter(review__in=visible)
        given = answers.values_list("review__entity", "review__year", "question", "rating")
        assert_counted(AnswerTally, ["entity", "year", "question"], given)
