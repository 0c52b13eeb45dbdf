import pytest
from django.apps import apps
from django.utils import timezone

from rankings.models import Review, StaffAction
from rankings.services.catalogue.suggestions import suggest_entity
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.moderation.suspensions import suspend_account
from rankings.services.people.accounts import delete_account
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.votes import set_vote
from reviewsite.refusals import NotAllowed
from tests.factories import make_entity, make_user
from tests.services.moderating import counted, write


def one(review):
    return Review.objects.filter(pk=review.pk)


def whole_database():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()]).lower()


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
