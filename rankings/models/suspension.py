from django.conf import settings
from django.db import models
from django.utils import timezone

from rankings.models.moderation import Reason
from rankings.models.review import Review


class Suspension(models.Model):
    """One decision to suspend: of an account by name, or of whoever wrote one anonymous review.

    An account may have several. Moderators see and lift each by itself, and never see the state of
    the account, which would tell them that two were of the same person.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="suspensions", on_delete=models.CASCADE
    )
    # By name, it hides the account's signed reviews. Otherwise it hides only `review`.
    is_named = models.BooleanField()
    review = models.ForeignKey(
        Review, null=True, related_name="suspensions", on_delete=models.SET_NULL
    )
    about = models.TextField(blank=True)  # The review, as the log names it. It may be gone.
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    # An account cannot sign in while it has one of which this is true.
    locks_account = models.BooleanField(default=True)
    for_superusers = models.BooleanField(default=False)  # No other staff see it.
    # The account's other reviews, until a superuser has decided them.
    referred = models.ManyToManyField(Review, related_name="referrals")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
