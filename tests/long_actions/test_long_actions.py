"""Here an action is large if it has more than two parts, and a batch is two rows."""

import pytest
from django.test import Client

from rankings.long_actions.base import LongAction
from rankings.models import Category, Entity, Job, Review, StaffAction
from rankings.queries.moderation.as_shown import version_of
from rankings.services import batches
from rankings.services.catalogue import entities
from rankings.services.jobs.running import run_job
from rankings.services.reviews import deletion
from rankings.tasks import HANDLERS
from reviewsite.accounts.roles import EDITOR
from tests.factories import make_entity, make_user
from tests.roles import make_moderator, make_staff
from tests.services.moderating import write

YOURS = "/admin/rankings/job/yours/"


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(LongAction, "most_at_once", 2)
    monkeypatch.setattr(batches, "BATCH_ROWS", 2)


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, name="Elm", ratings=[5, 4, 3, 2])


def delete(client, row):
    address = f"/admin/rankings/{row._meta.model_name}/{row.pk}/delete/"
    return client.post(address, {"post": "yes"}, follow=True)


def suspend(client, review):
    form = {"action": "suspend", "reason": "spam", "selected": review.pk}
    return client.post("/staff/moderation/", {**form, "shown": version_of(review)}, follow=True)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def staff_jobs():
    return Job.objects.filter(kind=Job.Kind.STAFF)


def work():
    run_job(staff_jobs().get().pk, HANDLERS)


def test_a_small_one_is_done_at_once(admin_client, colleges):
    assert "Deleted 1 entity." in delete(admin_client, make_entity(colleges, ratings=[5])).text
    assert not (staff_jobs())
    assert not (Entity.objects.all())


def test_a_large_one_clicked_twice_is_one_job_with_progress(admin_client, elm, monkeypatch):
    delete(admin_client, elm)
    page = delete(admin_client, elm)
    assert "Delete “Elm”" in page.text
    assert "Waiting for a worker" in page.text
    assert page["Refresh"] == "1"
    assert Review.objects.count() == 4

    seen = []
    monkeypatch.setattr(deletion, "tell_authors", lambda *_: seen.append(admin_client.get(YOURS)))
    work()
    assert "Deleting reviews: 50%" in seen[1].text
    page = admin_client.get(YOURS)
    assert "Deleted 1 entity." in page.text
    assert "Refresh" not in page
    assert not Review.objects.exists()
    line = StaffAction.objects.get()
    assert (str(line.actor), line.action, line.target) == ("Owner", "Deleted an entity", "Elm")


def test_the_job_outlasts_the_category_that_it_deletes(admin_client, colleges, elm):
    delete(admin_client, colleges)
    work()
    assert not Category.objects.exists()
    assert "Deleted 1 category." in admin_client.get(YOURS).text


def test_a_worker_that_dies_before_or_after_the_commit_does_it_once(admin_client, elm, monkeypatch):
    def die(*_):
        raise SystemExit

    delete(admin_client, elm)
    with monkeypatch.context() as patch:
        patch.setattr(entities, "remember_deleted_entities", die)
        with pytest.raises(SystemExit):
            work()
    assert (Review.objects.count(), StaffAction.objects.count()) == (4, 0)
    work()
    staff_jobs().update(state=Job.State.RUNNING)
    work()
    assert (Review.objects.count(), StaffAction.objects.count()) == (0, 1)
    assert "Deleted 1 entity." in admin_client.get(YOURS).text


def test_a_refusal_that_arises_later_is_shown_and_is_no_failure(admin_client, colleges, elm):
    delete(admin_client, colleges)
    colleges.all_editions.update(status="published", revision=1)
    work()
    assert "Nothing was changed. Colleges has published editions." in admin_client.get(YOURS).text
    assert (Review.objects.count(), StaffAction.objects.count()) == (4, 0)
    assert not Job.objects.failed()


def test_the_permission_is_checked_again_when_it_runs(colleges, visitor):
    reviews = [write(visitor, make_entity(colleges)) for _ in range(3)]
    client = signed_in(moderator := make_moderator())
    suspend(client, reviews[0])
    moderator.groups.clear()
    work()
    assert "You no longer have permission" in client.get(YOURS).text
    assert Review.objects.visible().count() == 3


def test_colleagues_learn_nothing_from_the_job_and_cannot_repeat_it(admin_client, elm):
    delete(admin_client, elm)
    work()
    editor, address = signed_in(make_staff(EDITOR)), f"/admin/rankings/job/{staff_jobs().get().pk}"
    for page in (editor.get(YOURS), editor.get(f"{address}/change/")):
        assert "Elm" not in page.text
        assert "Deleted 1" not in page.text
    staff_jobs().update(state=Job.State.FAILED)
    assert "cannot be retried" in editor.post(f"{address}/do/retry/", {"post": "yes"}).text


@pytest.mark.parametrize(
    ("is_anonymous", "others_are", "is_job"),
    [(False, False, True), (False, True, False), (True, False, False), (True, True, False)],
)
def test_only_what_is_signed_decides_whether_a_suspension_is_a_job(
    colleges, is_anonymous, others_are, is_job
):
    author = make_user("Author")
    for _ in range(3):
        write(author, make_entity(colleges), anonymous=others_are)
    review = write(author, make_entity(colleges), anonymous=is_anonymous)
    client = signed_in(make_moderator())
    page = suspend(client, review)
    assert staff_jobs().exists() == is_job
    if is_job:
        work()
        page = client.get(YOURS)
    assert "Suspended the author of 1 review." in page.text
    assert Review.objects.visible().count() == (0 if is_job else 3)
