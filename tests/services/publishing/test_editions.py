from datetime import UTC, datetime

import pytest

from rankings.models import Edition, Entity
from rankings.services.catalogue.entities import delete_entities
from rankings.services.publishing.editions import publish_year, publish_years, withdraw_edition
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from rankings.services.publishing.verification import find_differences
from reviewsite.refusals import Refusal
from tests.clock import current_year
from tests.factories import add_reviews, make_entity


def rows(edition, *fields):
    return list(edition.standings.order_by("position").values_list(*fields))


@pytest.fixture
def elm(colleges):
    set_methodology(category=colleges, reason="Simple sums", prior_weight=1, prior_mean=3)
    make_entity(colleges, "Oak", ratings=[5])
    return make_entity(colleges, "Elm", ratings=[5] * 4)


def test_an_edition_counts_the_reviews_up_to_its_cutoff(colleges, elm):
    add_reviews(elm, [1] * 50, year=2021)
    make_entity(colleges, "Unreviewed")
    edition = publish_year(category=colleges, year=2020)
    assert rows(edition, "rank", "entity__name", "score", "reviews") == [
        (1, "Elm", pytest.approx(4.6), 4),
        (2, "Oak", 4, 1),
    ]
    assert (edition.ranked, edition.reviews) == (2, 5)
    assert edition.cutoff == datetime(2021, 1, 1, tzinfo=UTC)


def test_ties_are_listed_by_more_reviews_then_name_then_id(colleges):
    for name, key, count in [("Fir", "a", 1), ("école", "z", 1), ("Fir", "0", 1), ("Yew", "y", 2)]:
        make_entity(colleges, name, external_id=key, ratings=[3] * count)
    edition = publish_year(category=colleges, year=2020)
    assert rows(edition, "rank", "entity__external_id") == [(1, "y"), (1, "z"), (1, "0"), (1, "a")]


def test_publishing_again_changes_nothing(colleges, elm):
    edition = publish_year(category=colleges, year=2020)
    add_reviews(elm, [1] * 50)
    assert publish_year(category=colleges, year=2020) is None
    assert list(Edition.objects.on_record()) == [edition]
    assert rows(edition, "reviews") == [(4,), (1,)]


def test_a_year_that_has_not_ended_or_has_no_review_has_no_edition(colleges, elm):
    with pytest.raises(Refusal, match="has not ended"):
        publish_year(category=colleges, year=current_year())
    with pytest.raises(Refusal, match="no review to rank up to the end of 2019"):
        publish_year(category=colleges, year=2019)
    assert not Edition.objects.on_record().exists()


def test_a_correction_is_a_new_revision_and_the_old_one_stays(colleges, elm):
    first, next_year = publish_years(category=colleges, years=[2020, 2021])
    set_methodology(category=colleges, reason="Steadier", prior_weight=50)
    add_reviews(elm, [1] * 5)
    second = publish_year(category=colleges, year=2020, correction="A late survey")

    assert (second.revision, second.correction, second.prior_weight) == (2, "A late survey", 1)
    assert rows(second, "entity__name") == [("Oak",), ("Elm",)]
    assert rows(first, "entity__name") == [("Elm",), ("Oak",)]
    assert Edition.objects.published().get(year=2020) == second
    assert Edition.objects.get(pk=next_year.pk).previous == first


def test_a_correction_needs_a_reason_and_an_edition(colleges, elm):
    with pytest.raises(Refusal, match="nothing to correct"):
        publish_year(category=colleges, year=2020, correction="Why")
    publish_year(category=colleges, year=2020)
    with pytest.raises(Refusal, match="Give a reason"):
        publish_year(category=colleges, year=2020, correction="  ")


def test_a_withdrawn_year_is_unpublished_and_can_be_ranked_anew(colleges, elm):
    mistake = publish_year(category=colleges, year=2020)
    withdraw_edition(edition=mistake, reason="The wrong C")
    assert not Edition.objects.published().exists()
    with pytest.raises(Refusal, match="cannot be withdrawn"):
        withdraw_edition(edition=mistake, reason="Twice")

    set_methodology(category=colleges, reason="The right C", prior_weight=7)
    again = publish_year(category=colleges, year=2020)
    assert (again.revision, again.prior_weight) == (2, 7)


def test_a_move_is_split_between_own_reviews_others_and_the_method(colleges, elm):
    publish_year(category=colleges, year=2020)  # Elm 4.6, Oak 4.
    add_reviews(Entity.objects.get(name="Oak"), [5] * 4, year=2021)  # 4.67 with C = 1.
    make_entity(colleges, "Ash", ratings=[5] * 6, year=2021)  # 4.71.
    make_entity(colleges, "Big", ratings=[4] * 99, year=2021)  # 3.99, and first with C = 50.
    set_methodology(category=colleges, reason="Steadier", prior_weight=50)
    edition = publish_year(category=colleges, year=2021)

    steps = ("previous_rank", "rank_after_own_reviews", "rank_after_all_reviews", "rank")
    assert rows(edition, "entity__name", *steps) == [
        ("Big", None, None, None, 1),
        ("Ash", None, None, None, 2),
        ("Oak", 2, 1, 2, 3),
        ("Elm", 1, 1, 3, 4),
    ]


def test_decay_counts_from_the_editions_own_year(colleges, elm):
    set_methodology(category=colleges, reason="Fresher", half_life=1)
    edition = publish_year(category=colleges, year=2022)
    assert rows(edition, "score", "reviews", "weighted_reviews")[0] == (4, 4, 1)
    assert list(find_differences(colleges)) == []


def test_deleting_an_entity_leaves_published_numbers_alone(colleges, elm):
    edition = publish_year(category=colleges, year=2020)
    delete_entities(Entity.objects.filter(pk=elm.pk))
    assert rows(edition, "rank", "entity__name", "reviews") == [(1, None, 4), (2, "Oak", 1)]
    assert rows(refresh_live(colleges), "rank", "entity__name") == [(1, "Oak")]
    following = publish_year(category=colleges, year=2021)
    assert rows(following, "previous_rank", "rank_after_own_reviews", "rank") == [(2, 2, 1)]
    assert list(find_differences(colleges)) == []


def test_the_live_ranking_measures_its_moves_from_last_years_edition(colleges, elm):
    assert rows(refresh_live(colleges), "previous_rank") == [(None,), (None,)]
    publish_year(category=colleges, year=current_year() - 1)
    assert rows(refresh_live(colleges), "previous_rank") == [(1,), (2,)]
