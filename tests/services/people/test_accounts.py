import pytest
from django.apps import apps
from django.utils import timezone

from rankings.models import Review, StaffAction
from rankings.services.catalogue.suggestions import suggest_entity
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.people.accounts import (
    delete_account,
    reinstate_account,
    suspend_account,
    suspend_authors,
)
from rankings.services.people.tokens import create_token
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.votes import set_vote
from reviewsite.refusals import NotAllowed
from tests.factories import make_entity, make_user
from tests.roles import make_editor, make_moderator
from tests.services.moderating import counted, write


def one(review):
    return Review.objects.filter(pk=review.pk)


def whole_database():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()]).lower()


def test_reinstating_puts_each_review_back_as_it_was(colleges, visitor):
    by = make_moderator()
    shown, hidden, held, hidden_later = [write(visitor, make_entity(colleges)) for _ in range(4)]
    hide_reviews(reviews=one(hidden) | one(held), reason="spam", by=by)
    write(visitor, held.entity, 4)

    assert suspend_account(user=visitor, reason="abuse", by=by)
    assert not colleges.entities.filter(tallies__year__gt=0)
    assert hide_reviews(reviews=one(hidden_later), reason="personal", by=by) == 1

    assert reinstate_account(user=visitor, by=by)
    statuses = visitor.reviews.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["visible", "hidden", "held", "hidden"]
    assert counted(shown.entity) == [5]


def test_suspension_stops_a_session_a_token_and_a_request_under_way(
    client, colleges, visitor, admin_user
):
    client.force_login(visitor)
    create_token(user=visitor, name="Script", days=30)
    suspend_account(user=visitor, reason="spam", by=admin_user)
    assert client.get("/accounts/").url.startswith("/accounts/login/")
    assert not visitor.api_tokens.exists()
    with pytest.raises(NotAllowed, match="suspended"):
        write(visitor, make_entity(colleges))  # With the account as it was read before.


def test_a_moderator_cannot_suspend_staff(colleges, visitor):
    by, editor = make_moderator(), make_editor()
    elm = make_entity(colleges, ratings=[1])
    for rating, user in enumerate((by, editor, visitor), 2):
        write(user, elm, rating)
    assert suspend_authors(reviews=Review.objects.all(), reason="fake", by=by) == 1
    assert counted(elm) == [1, 2, 3]
    with pytest.raises(NotAllowed):
        suspend_account(user=editor, reason="fake", by=by)


def test_a_deleted_account_leaves_none_of_its_words_in_any_table(colleges, admin_user, settings):
    settings.HAS_MAIL_SERVER = True  # So that mail to it is waiting.
    leaver, other = make_user("Zebedee", is_staff=True), make_user()
    elm = make_entity(colleges)
    own, others = write(leaver, elm, 1, title="Zebra", text="Zebus"), write(other, elm, 4)
    report_review(user=other, review=own, reason="abuse", note='It says "Zebus"')
    report_review(user=leaver, review=others, reason="spam", note="Zebulon")
    set_vote(user=leaver, review=others, helpful=True)
    suggest_entity(user=leaver, category=colleges, name="Zebrina")
    hide_reviews(reviews=one(own), reason="abuse", by=leaver)
    suspend_account(user=leaver, reason="abuse", by=admin_user)
    assert "zeb" in whole_database()

    delete_account(user=leaver)
    assert "zebe" not in whole_database()
    assert "zebr" not in whole_database()
    assert "zebu" not in whole_database()
    assert one(others).get().helpful_votes == 0
    assert StaffAction.objects.get(action="Hid a review").actor_number == leaver.pk


def test_deletion_moves_the_live_score_but_no_edition_and_no_import_undoes_it(
    colleges, visitor, command, tmp_path, time_machine
):
    time_machine.move_to("2025-06-01")
    elm = make_entity(colleges, ratings=[2])
    write(visitor, elm, 5, text="Mine")
    time_machine.move_to("2026-06-01")
    edition = publish_year(category=colleges, year=timezone.now().year - 1)
    before = list(edition.standings.values())
    export = tmp_path / "reviews.csv"
    command("export_reviews", "--category", "colleges", "--output", export)
    assert "Mine" in export.read_text()

    delete_account(user=visitor)
    command("import_reviews", export, "--category", "colleges")
    assert counted(elm) == [2]
    assert refresh_live(colleges).standings.get().total == 2
    assert list(edition.standings.values()) == before
    assert before[0]["total"] == 7


def test_the_only_superuser_cannot_leave(admin_user):
    with pytest.raises(NotAllowed, match="only superuser"):
        delete_account(user=admin_user)
