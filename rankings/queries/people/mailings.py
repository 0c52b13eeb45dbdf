"""What the senders of personal invitations may know."""

from django.db.models import QuerySet

from rankings.models import Drive


def personal_drives() -> QuerySet[Drive]:
    return (
        Drive.objects.filter(kind=Drive.Kind.PERSONAL)
        .select_related("mailing", "entity", "asked_by")
        .order_by("-pk")
    )


def review_counts(drives: list[Drive]) -> dict[int, int]:
    """Only of those that have reached their fifth review."""
    revealed = Drive.objects.revealed().filter(pk__in=[drive.pk for drive in drives])
    return dict(revealed.values_list("pk", "count"))
