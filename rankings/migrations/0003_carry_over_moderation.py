"""Records earlier approvals and suspensions, and keeps from moderators what could unmask anyone."""

from typing import Any

from django.db import migrations

# A screened review that is shown was released or restored, and is not to be flagged.
APPROVE_RELEASED_REVIEWS = """
    INSERT INTO rankings_flag (review_id, approved_rating)
    SELECT review.id, rating
    FROM rankings_screening JOIN rankings_review AS review ON review.id = review_id
    WHERE status = 'visible' AND review.user_id IS NOT NULL
"""


def carry_over(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    # Nothing says whether it began with an anonymous review, so only superusers may see the name.
    for user in rows("accounts.User").filter(is_active=False).order_by("pk"):
        rows("rankings.Suspension").create(
            user=user, is_named=True, reason=user.suspension_reason, for_superusers=True
        )
    screenings = rows("rankings.Screening")
    screenings.filter(with_account=True).update(for_superusers=True)
    # Posted again, and nothing says whether the deleted review was signed.
    reposted = screenings.filter(hold="resubmitted", review__status="held", review__edited_at=None)
    reposted.update(for_superusers=True)
    rows("rankings.StaffAction").filter(target__regex="^Account [0-9]+$").update(
        for_superusers=True
    )


class Migration(migrations.Migration):
    dependencies = [("rankings", "0002_add_flags_and_suspensions"), ("accounts", "0002_role")]

    operations = [migrations.RunSQL(APPROVE_RELEASED_REVIEWS), migrations.RunPython(carry_over)]
