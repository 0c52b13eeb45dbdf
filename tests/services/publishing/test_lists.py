"""Lists go the star ranking's way, and never get in it."""

from datetime import timedelta
from functools import partial

import pytest

from rankings.models import Condition, Edition, Factor, Job, RankedList
from rankings.queries.jobs.problems import current_problems
from rankings.queries.publishing.drift import find_list_drift
from rankings.queries.publishing.editions import editions_by_category, editions_of
from rankings.queries.publishing.standings import standings_of
from rankings.queries.publishing.years import first_open_year
from rankings.services.catalogue.categories import delete_category
from rankings.services.catalogue.entities import delete_entities
from rankings.services.jobs.sweep import sweep
from rankings.services.publishing.editions import publish_year, withdraw_edition
from rankings.services.publishing.lists import delete_list
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from rankings.services.publishing.verification import find_differences
from reviewsite.refusals import Refusal
from tests.clock import current_year, end_of
from tests.factories import add_reviews, make_entity, run_jobs
from tests.lists import fact_with, make_list, worked_list
from tests.services.moderating import newcomers_write


@pytest.fixture
def value(colleges):
    return worked_list(colleges)


def test_a_list_is_ranked_at_once_and_without_a_review(value, colleges):
    published = publish_year(category=colleges, ranked_list=value, year=2020)
    for edition in (editions_of(value).live, published):
        rows = list(standings_of(edition))
        assert [row.entity.name for row in rows] == list("BACD")
        assert [row.score for row in rows] == pytest.approx(
            [53.8697, 53.0324, 50, 43.0979], abs=1e-4
        )
        assert rows[1].inputs["points"] == pytest.approx([6.9021, -3.8697], abs=1e-4)
        assert (rows[1].best_rank, rows[1].worst_rank, rows[1].grade) == (1, 2, "")


def lives(category):
    """The id of each live ranking, by its list's slug."""
    return dict(category.all_editions.live().values_list("ranked_list__slug", "pk"))


def names(edition):
    return "".join(row.entity.name if row.entity else "?" for row in standings_of(edition))


def publish(ranked_list, year, **options):
    return publish_year(
        category=ranked_list.category, ranked_list=ranked_list, year=year, **options
    )


def test_a_change_refreshes_only_what_it_can_affect(value, colleges, time_machine):
    a, price = colleges.entities.get(name="A"), colleges.facts.get(slug="price")
    size = fact_with(colleges, "size", {a: 10})
    add_reviews(a, [4])
    large = [Condition(fact=size, minimum=5)]
    make_list(colleges, {"reviews": 100}, "liked", conditions=large)
    year = current_year()
    everything = {None, "value", "liked"}
    changes = [
        (lambda: add_reviews(a, [5]), {None, "liked"}),
        (lambda: fact_with(colleges, "price", {a: 1}), {"value"}),
        (lambda: fact_with(colleges, "size", {a: 11}), {"liked"}),
        (lambda: fact_with(colleges, "unused", {a: 1}), set()),
        (lambda: (add_reviews(a, [5]), fact_with(colleges, "unused", {a: 2})), {None, "liked"}),
        (lambda: set_methodology(category=colleges, reason="Why", prior_weight=2), {None, "liked"}),
        (lambda: make_list(colleges, {price: 100}, "value", from_year=year + 1), set()),
        (lambda: publish(value, year - 1), {"value"}),
        (lambda: withdraw_edition(edition=editions_of(value).latest, reason="Why"), {"value"}),
        (lambda: publish_year(category=colleges, year=year - 1), {None}),
        (lambda: make_entity(colleges), everything),
        (lambda: time_machine.move_to(end_of(year)), everything),
    ]
    refresh_live(colleges)
    for number, (change, expected) in enumerate(changes):
        before = lives(colleges)
        change()
        refresh_live(colleges)
        assert {slug for slug, pk in lives(colleges).items() if pk != before[slug]} == expected, (
            number
        )
        assert not Edition.objects.stale().exists()
    assert [factor.fact for factor in editions_of(value).live.recipe.factors.all()] == [price]


def test_the_sweep_finds_a_list_whose_refresh_was_lost(value, colleges):
    refresh_live(colleges)
    fact_with(colleges, "graduation", {"D": 99})
    Job.objects.all().delete()
    sweep()
    run_jobs()
    assert names(editions_of(value).live) == "DBAC"


def test_a_list_and_the_star_ranking_keep_apart(value, colleges):
    last_year = current_year() - 1
    add_reviews(colleges.entities.get(name="E"), [5])
    publish(value, last_year - 1)
    stars = publish_year(category=colleges, year=last_year)
    publish(value, last_year)
    corrected = publish(value, last_year, correction="Why")

    assert [each.pk for each in editions_of(colleges).on_record] == [stars.pk]
    assert editions_of(colleges).latest.no_moves == Edition.NoMoves.NO_EDITION
    assert [each.series for each in editions_by_category()] == [colleges]
    assert [each.series for each in corrected.earlier_revisions] == [value]
    assert (names(stars), names(corrected)) == ("E", "BACD")
    assert [row.previous_rank for row in standings_of(corrected)] == [1, 2, 3, 4]


def test_an_edition_outlasts_its_facts_and_entities_and_a_correction_keeps_its_recipe(
    value, colleges
):
    edition = publish(value, 2020)
    assert find_list_drift(RankedList.objects.get()) == []
    fact_with(colleges, "graduation", {"D": 99})
    delete_entities(colleges.entities.filter(name="C"))
    make_list(colleges, {colleges.facts.get(slug="price"): 100}, "value")

    assert names(edition) == "BA?D"
    assert list(find_differences(colleges)) == []
    assert [(each.year, each.entities) for each in find_list_drift(RankedList.objects.get())] == [
        (2020, 2)
    ]
    corrected = publish(value, 2020, correction="Why")
    assert (names(corrected), corrected.recipe) == ("DBA", edition.recipe)


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("score", "score"),
        ("best_rank", "best_rank"),
        ("grade", "grade"),
        ("packed_inputs", "factors"),
    ],
)
def test_verify_notices_a_changed_row(value, colleges, field, said):
    wrong = {"grade": "A", "packed_inputs": b"short"}.get(field, 7)
    publish(value, 2020).rows.filter(position=1).update(**{field: wrong})
    assert list(find_differences(colleges)) == [
        f"Colleges: Best value 2020 does not follow from its inputs: {said}."
    ]


def test_only_a_list_with_a_score_freezes_the_methodology(value, colleges):
    add_reviews(colleges.entities.get(name="A"), [5])
    publish(value, 2022)
    assert (first_open_year(colleges), first_open_year(value)) == (None, 2023)
    liked = make_list(colleges, {"reviews": 100}, "liked")
    publish(liked, 2021)
    assert (first_open_year(colleges), first_open_year(liked)) == (2022, 2022)
    with pytest.raises(
        Refusal, match="A list of Colleges that uses reviews is published up to 2021"
    ):
        set_methodology(category=colleges, reason="Why", from_year=2021, prior_weight=2)


def test_the_yearly_job_publishes_lists_that_existed_and_only_scores_wait(colleges, time_machine):
    def published_at(moment):
        time_machine.move_to(moment, tick=False)
        sweep()
        run_jobs()
        editions = Edition.objects.published()
        return sorted(editions.values_list("ranked_list__slug", "year", "backfilled"), key=str)

    time_machine.move_to(end_of(2030) - timedelta(seconds=1), tick=False)
    worked_list(colleges, year=2028)
    make_list(colleges, {"reviews": 100}, "liked")
    elm = make_entity(colleges, "Elm", ratings=[3, 3], year=2030)
    newcomers_write(elm, 3)
    time_machine.move_to(end_of(2030), tick=False)
    make_list(colleges, {colleges.facts.first(): 100}, "late")

    assert published_at(end_of(2030) + timedelta(seconds=1)) == [("value", 2030, False)]
    assert [problem.text.partition(" waits")[0] for problem in current_problems()] == [
        "Colleges 2030",
        "Colleges: Liked 2030",
    ]
    assert published_at(end_of(2030) + timedelta(days=8)) == [
        ("liked", 2030, False),
        ("value", 2030, False),
        (None, 2030, False),
    ]


def test_an_overdue_list_is_a_problem(value, time_machine):
    year = current_year()
    time_machine.move_to(end_of(year) + timedelta(hours=2))
    assert [each.text for each in current_problems()] == [
        f"Colleges: Best value {year} is overdue."
    ]


@pytest.mark.parametrize("whole_category", [False, True])
def test_deleting_waits_for_withdrawal(value, colleges, whole_category):
    delete = partial(delete_category, colleges) if whole_category else partial(delete_list, value)
    editions = [publish(value, 2020), publish(value, 2021)]
    with pytest.raises(Refusal, match="has published editions"):
        delete()
    for edition in editions:
        withdraw_edition(edition=edition, reason="Why")
    delete()
    assert not Factor.objects.exists()
    assert Edition.objects.count() == (0 if whole_category else 1)
