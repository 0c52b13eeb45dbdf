from datetime import timedelta

from django.utils import timezone

from rankings.models import CategoryState, Job, Standing
from rankings.queries.reviews.scores import current_score
from rankings.services.publishing.live import refresh_live
from tests.factories import add_reviews, make_entity, run_jobs


def test_many_changes_queue_one_refresh(colleges):
    elm = make_entity(colleges, ratings=[5])
    add_reviews(elm, [4])
    assert Job.objects.count() == 1
    run_jobs()
    assert colleges.editions.live().get().reviews == 2
    add_reviews(elm, [4])
    assert Job.objects.unfinished().count() == 1


def test_the_job_waits_while_the_ranking_rests(colleges, time_machine):
    time_machine.move_to(timezone.now())
    CategoryState.objects.update(resting_until=timezone.now() + timedelta(seconds=30))
    make_entity(colleges, ratings=[5])
    run_jobs()
    assert colleges.editions.live().get().reviews == 0
    time_machine.shift(31)
    run_jobs()
    assert colleges.editions.live().get().reviews == 1


def test_waiting_for_a_lock_earns_no_rest(colleges, time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(
        "rankings.services.publishing.live.lock_category", lambda _: time_machine.shift(20)
    )
    make_entity(colleges, ratings=[5])
    run_jobs()
    assert CategoryState.objects.get().resting_until == timezone.now()


def test_an_unchanged_ranking_is_not_rewritten(colleges):
    make_entity(colleges, ratings=[5])
    assert refresh_live(colleges) == refresh_live(colleges)


def test_refreshing_does_not_grow_the_database(colleges, time_machine):
    time_machine.move_to(timezone.now())
    elm = make_entity(colleges)
    for _ in range(6):
        add_reviews(elm, [5])
        time_machine.shift(600)
        run_jobs()
    assert (colleges.editions.count(), Standing.objects.count(), Job.objects.count()) == (2, 2, 1)


def test_an_entitys_own_score_moves_before_the_live_ranking_does(colleges):
    elm, live = make_entity(colleges), colleges.editions.live().get()
    assert current_score(elm, live) is None
    add_reviews(elm, [5, 5, 1])
    score = current_score(elm, live)
    assert (round(score.value, 9), score.histogram) == (round(41 / 13, 9), [1, 0, 0, 0, 2])
