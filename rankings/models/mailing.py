"""Personal invitations. No row here points at a review or an account, or says when it was used."""

from typing import Self

from django.db import models
from django.utils import timezone

from rankings.models.drive import Drive


class Mailing(models.Model):
    """What a personal drive's mail says, and how far its first mail has got."""

    drive = models.OneToOneField(
        Drive, primary_key=True, related_name="mailing", on_delete=models.CASCADE
    )
    message = models.TextField(max_length=500, blank=True)
    remind_at = models.DateTimeField()
    # Reminders are not counted, since what is missing from their number is the answers.
    handled = models.PositiveIntegerField(default=0)  # With those who opted out.
    refused = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = []
        permissions = [("send_invitations", "Can send personal invitations by mail")]


class LetterQuerySet(models.QuerySet["Letter"]):
    def due(self) -> Self:
        return self.filter(due_at__lte=timezone.now(), drive__in=Drive.objects.running())

    def drop_addresses(self, **changes: object) -> int:
        return self.update(address="", mailbox="", **changes)


class Letter(models.Model):
    """One person's single use of a personal drive. It is deleted when the drive is over.

    One without an address still falls due, so the list of jobs shows nothing of who answered.
    """

    drive = models.ForeignKey(Drive, related_name="letters", on_delete=models.CASCADE)
    address = models.EmailField(blank=True)
    mailbox = models.CharField(max_length=64, blank=True, db_index=True)  # As in `OptOut`.
    is_used = models.BooleanField(default=False)
    was_mailed = models.BooleanField(default=False)  # What is due is then the reminder.
    due_at = models.DateTimeField(null=True, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    objects = LetterQuerySet.as_manager()

    class Meta:
        default_permissions = []
        constraints = [
            models.CheckConstraint(
                condition=models.Q(is_used=False) | models.Q(address="", mailbox=""),
                name="used_letter_names_nobody",
            )
        ]


class LetterToken(models.Model):
    """The hash of what one mail's link holds. Any of a letter's tokens spends its single use."""

    digest = models.CharField(max_length=64, primary_key=True)
    letter = models.ForeignKey(Letter, related_name="tokens", on_delete=models.CASCADE)

    class Meta:
        default_permissions = []


class OptOut(models.Model):
    """The keyed hash of a mailbox that wants no more invitations."""

    mailbox = models.CharField(max_length=64, primary_key=True)

    class Meta:
        default_permissions = []
