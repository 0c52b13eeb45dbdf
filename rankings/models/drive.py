from datetime import date, datetime, time, timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Avg, Count, F, Q
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rankings.models.entity import Entity

FEWEST_REVEALED = 5
SHARED_USES = range(10, 5001)
LONGEST_DAYS = 180  # Of a shared link.


def new_drive_code() -> str:
    """People may type it from a poster, so no two of its characters look alike."""
    return get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")


def expiry_after(last_day: date) -> datetime:
    return timezone.make_aware(datetime.combine(last_day + timedelta(days=1), time()))


class DriveQuerySet(models.QuerySet["Drive"]):
    def running(self) -> Self:
        """Those whose links work, as far as they have uses left."""
        return self.filter(state=Drive.State.OPEN, expires_at__gt=timezone.now())

    def waiting(self) -> Self:
        """Those that a moderator has yet to approve or decline."""
        return self.filter(state=Drive.State.ASKED, expires_at__gt=timezone.now())

    def unfinished(self) -> Self:
        return self.running() | self.waiting()

    def revealed(self) -> models.QuerySet[Any]:
        """Those with enough visible reviews to name nobody, each with their `count` and `mean`.

        Every label, count and mean comes from here. Of any other drive, nobody is told which
        reviews are its own, or how many.
        """
        return (
            self.filter(reviews__status="visible")
            .annotate(count=Count("reviews"), mean=Avg("reviews__rating"))
            .filter(count__gte=FEWEST_REVEALED)
        )


class Drive(models.Model):
    """A call for reviews of one entity, by one shared link or by many personal ones."""

    class Kind(models.TextChoices):
        SHARED = "shared", _("Shared link")
        PERSONAL = "personal", _("Personal links")

    class State(models.TextChoices):
        ASKED = "asked"
        OPEN = "open"
        DECLINED = "declined"
        ENDED = "ended"  # Early. One that has only expired stays open.

    entity = models.ForeignKey(Entity, related_name="drives", on_delete=models.CASCADE)
    kind = models.CharField(max_length=10, choices=Kind)
    purpose = models.CharField(_("purpose"), max_length=200)  # Never shown to the public.
    # A shared link is meant to be printed, so it is no secret, and is stored as it is.
    code = models.CharField(max_length=16, unique=True, default=new_drive_code, editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    reason = models.CharField(max_length=300, blank=True)  # Why it was declined or ended.
    most_uses = models.PositiveIntegerField()
    # Never shown: it counts deleted, held and hidden reviews too.
    uses = models.PositiveIntegerField(default=0)
    # So that whoever deletes their review and writes again takes no second use.
    used_by = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="drives_used")
    expires_at = models.DateTimeField()
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        related_name="drives",
        on_delete=models.SET_NULL,
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = DriveQuerySet.as_manager()

    class Meta:
        default_permissions = ["add"]
        constraints = [
            models.CheckConstraint(condition=Q(uses__lte=F("most_uses")), name="drive_within_limit")
        ]

    def __str__(self) -> str:
        return f"Drive {self.pk} of {self.entity.name}"

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()

    @property
    def last_day(self) -> date:
        return timezone.localdate(self.expires_at - timedelta(seconds=1))

    @property
    def is_unfinished(self) -> bool:
        return self.state in (self.State.ASKED, self.State.OPEN) and not self.has_expired

    @property
    def is_used_up(self) -> bool:
        return self.uses >= self.most_uses

    @property
    def label(self) -> "Label":
        return LABEL_OF_KIND[self.kind]


class Label(models.TextChoices):
    """What readers are told of a review that came through a drive."""

    INVITED = "invited", _("Invited")
    VERIFIED = "verified", _("Verified")

    @property
    def explanation(self) -> str:
        if self == Label.INVITED:
            return gettext(
                "Written through a link that was shared to ask for reviews, such as in a"
                " newsletter. It counts like any other."
            )
        return gettext(
            "Written through a personal link that this site mailed to a list of people, such as a"
            " course’s students. It counts like any other."
        )


LABEL_OF_KIND: dict[str, Label] = {
    Drive.Kind.SHARED: Label.INVITED,
    Drive.Kind.PERSONAL: Label.VERIFIED,
}
