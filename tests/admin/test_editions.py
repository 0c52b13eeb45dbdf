import pytest

from rankings.models import Job, StaffAction
from rankings.queries.publishing.methodologies import timeline_of
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.methodologies import set_methodology
from tests.factories import add_reviews, make_entity

CHANGE = "/admin/rankings/methodology/add/"


@pytest.fixture
def edition(colleges):
    make_entity(colleges, ratings=[4, 5])
    return publish_year(category=colleges, year=2020)


def record(category):
    editions = category.editions.on_record().order_by("pk")
    return list(editions.values_list("revision", "status", "reviews", "correction", "withdrawal"))


def test_a_correction_is_a_new_revision(act, colleges, edition):
    add_reviews(colleges.entities.get(), [1])
    act("correct", [edition], reason="One was missed.")
    assert record(colleges) == [
        (1, "corrected", 2, "", ""),
        (2, "published", 3, "One was missed.", ""),
    ]


def test_withdrawing_needs_a_reason(act, colleges, edition):
    assert act("withdraw", [edition], reason=" ").context["form"].has_error("reason")
    act("withdraw", [edition], reason="Too early.")
    assert record(colleges) == [(1, "withdrawn", 2, "", "Too early.")]


@pytest.mark.parametrize("action", ["correct", "withdraw"])
def test_a_selection_with_the_live_ranking_is_refused_whole(act, colleges, edition, action):
    page = act(action, [edition, colleges.editions.live().get()], reason="Why not.")
    assert "Colleges live is not a published edition" in page.text
    assert record(colleges) == [(1, "published", 2, "", "")]


def test_what_is_frozen_is_read_only_and_says_why(admin_client, edition):
    for frozen in (edition, edition.methodology):
        address = f"/admin/rankings/{frozen._meta.model_name}/{frozen.pk}"
        page = admin_client.get(f"{address}/change/")
        assert "is frozen, so that" in page.text
        assert 'name="prior_weight"' not in page.text
        assert admin_client.post(f"{address}/change/", {"prior_weight": 1}).status_code == 403
        assert admin_client.post(f"{address}/delete/", {"post": "yes"}).status_code == 403


def test_a_change_of_methodology_starts_from_the_present_one(admin_client, colleges, edition):
    set_methodology(category=colleges, reason="Fewer reviews.", prior_weight=3, threshold=8)
    assert "Of which category?" in admin_client.get(CHANGE, {"category": "none"}).text
    form = admin_client.get(CHANGE, {"category": colleges.pk, "threshold": 2}).context["adminform"]
    values = [form.form[name].value() for name in ("from_year", "prior_weight", "threshold")]
    assert values == [2021, 3, "2"]


def test_a_methodology_changes_for_open_years_only(admin_client, admin_user, colleges, edition):
    typed = {"category": colleges.pk, "prior_weight": 7, "threshold": 5, "reason": "Back-tested."}
    page = admin_client.post(CHANGE, {**typed, "from_year": 2020})
    assert "can apply from 2021 on" in page.context["adminform"].form.errors["from_year"][0]
    assert "Back-tested." in page.text

    admin_client.post(CHANGE, typed)
    weights = [timeline_of(colleges).in_force(year).prior_weight for year in (2020, 2021)]
    assert weights == [10, 7]
    assert StaffAction.objects.get(actor=admin_user).reason == "Back-tested."


def test_a_failed_job_shows_its_error_and_can_be_retried(admin_client, act):
    failed = Job.objects.create(kind="yearly", state="failed", error="The disk is full.")
    done = Job.objects.create(kind="yearly", state="done")
    assert "The disk is full." in admin_client.get("/admin/rankings/job/").text
    assert "Queued 1 job again." in act("retry", [failed, done]).text
    assert list(Job.objects.order_by("pk").values_list("state", flat=True)) == ["queued", "done"]
    assert StaffAction.objects.get().action == "Retried a job"


def test_a_jobs_arguments_can_be_neither_read_nor_guessed(admin_client):
    job = Job.objects.create(kind="mail", arguments={"body": "reset-link"})
    assert "reset-link" not in admin_client.get(f"/admin/rankings/job/{job.pk}/change/").text
    guess = {"arguments__icontains": "reset"}
    assert admin_client.get("/admin/rankings/job/", guess).status_code == 400
