import pytest
from django.db.models import F

from rankings.models import AnswerTally, Review
from rankings.models.tally import STAR_FIELDS
from rankings.queries.moderation.as_shown import current_versions
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews, restore_reviews
from rankings.services.people.accounts import delete_account
from rankings.services.publishing.verification import find_differences, repair_tallies
from tests.factories import make_entity, make_question, make_user
from tests.services.moderating import write


@pytest.fixture
def elm(colleges):
    make_question(colleges, "Food")
    return make_entity(colleges, "Elm")


def counted(entity):
    rows = entity.answer_tallies.values_list(*STAR_FIELDS)
    return sorted(rating for row in rows for rating, n in enumerate(row, 1) for _ in range(n))


def test_an_answer_counts_while_its_review_does(colleges, elm, visitor):
    oak, own = make_entity(colleges), Review.objects.filter(user=visitor)
    write(make_user(), oak, answers={"food": 1})
    write(visitor, elm, answers={"food": 4})
    hide_reviews(reviews=own, reason="spam", by=None)
    assert counted(elm) == []
    assert write(visitor, elm, answers={"food": 5}).status == Review.Status.HELD
    assert counted(elm) == []
    restore_reviews(reviews=own, by=None)
    assert counted(elm) == [5]

    write(visitor, oak, answers={"food": 2})  # The later of their two.
    merge_entities(keep=elm, duplicates=[oak], by=None)
    assert (counted(elm), counted(oak)) == ([1, 2], [])
    delete_account(user=visitor)
    assert counted(elm) == [1]


def test_a_changed_answer_is_a_new_version_for_moderators(elm, visitor):
    write(visitor, elm, answers={"food": 4})
    shown = current_versions(Review.objects.all())
    write(visitor, elm, answers={"food": 1})
    assert current_versions(Review.objects.all()) != shown


@pytest.mark.parametrize(
    "damage",
    [
        lambda tallies: tallies.update(stars_1=7),
        lambda tallies: tallies.delete(),
        lambda tallies: tallies.update(year=F("year") - 1),
    ],
)
def test_a_wrong_tally_of_answers_is_found_and_repaired(colleges, elm, visitor, damage):
    write(visitor, elm, answers={"food": 4})
    damage(AnswerTally.objects.all())
    assert "tally of Elm differs" in next(find_differences(colleges))
    repair_tallies(colleges)
    assert (counted(elm), list(find_differences(colleges))) == ([4], [])
