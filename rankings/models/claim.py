from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rankings.models.entity import Entity


class ClaimQuerySet(models.QuerySet["Claim"]):
    def waiting(self) -> Self:
        return self.filter(status=Claim.Status.WAITING)

    def approved(self) -> Self:
        """For what others see. One that went with a suspension could unmask an anonymous author."""
        return self.filter(status=Claim.Status.APPROVED)

    def in_force(self) -> Self:
        """Those that make their person a representative."""
        return self.approved().filter(user__is_active=True)

    def open(self) -> Self:
        """Waiting or approved: either bars its person from reviewing, voting and moderating."""
        return self.filter(status__in=Claim.OPEN)


class Claim(models.Model):
    """A person's word that they speak for an entity. Approved, it makes them a representative."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        APPROVED = "approved", _("Approved")
        DECLINED = "declined", _("Declined")
        REVOKED = "revoked", _("Revoked")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    OPEN = (Status.WAITING, Status.APPROVED)

    entity = models.ForeignKey(Entity, related_name="claims", on_delete=models.CASCADE)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="claims", on_delete=models.CASCADE
    )
    statement = models.TextField(_("who you are"), max_length=1000)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    reason = models.TextField(max_length=500, blank=True)  # The moderator's, for the claimant.
    wants_daily_mail = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    decided_at = models.DateTimeField(null=True, blank=True)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["entity", "user"],
                condition=Q(status__in=["waiting", "approved"]),
                name="one_open_claim_a_person",
            )
        ]

    def __str__(self) -> str:
        return f"Claim {self.pk} to {self.entity}"
