from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rankings.models.entity import Entity
from rankings.models.moderation import Reason


class Notice(models.Model):
    """What the site tells one person of a decision. It never quotes a review."""

    class Kind(models.TextChoices):
        HELD = (
            "held",
            _(
                "Your review of %(name)s is waiting for a moderator. It is saved, and will count"
                " once it is released."
            ),
        )
        HIDDEN = "hidden", _("A moderator hid your review of %(name)s. It no longer counts.")
        RESTORED = "restored", _("A moderator checked your review of %(name)s. It is now public.")
        REMOVED = "removed", _("Staff deleted your review of %(name)s.")
        DELISTED = "delisted", _("%(name)s is no longer listed, so your review has gone too.")
        MERGED = (
            "merged",
            _(
                "%(name)s was listed twice, and you had reviewed both. The two are now one, and"
                " only one of your reviews was kept."
            ),
        )
        REPORT_UPHELD = "upheld", _("The review of %(name)s that you reported is now hidden.")
        REPORT_DISMISSED = (
            "dismissed",
            _("A moderator read the review of %(name)s that you reported, and left it up."),
        )
        REPORT_REVERSED = (
            "reversed",
            _(
                "The review of %(name)s that you reported is shown again. If it still breaks the"
                " guidelines, you can report it again."
            ),
        )
        REPORT_MOOT = "moot", _("The review of %(name)s that you reported has been deleted.")
        REPLIED = "replied", _("%(name)s has replied to your review.")
        # Each of these is for a reply what the kind without "reply_" is for a review.
        REPLY_HIDDEN = "reply_hidden", _("A moderator hid your reply to a review of %(name)s.")
        REPLY_RESTORED = (
            "reply_restored",
            _("A moderator checked your reply to a review of %(name)s, and let it stand."),
        )
        REPLY_UPHELD = "reply_upheld", _("The reply from %(name)s that you reported is now hidden.")
        REPLY_DISMISSED = (
            "reply_dismissed",
            _("A moderator read the reply from %(name)s that you reported, and left it up."),
        )
        REPLY_REVERSED = (
            "reply_reversed",
            _(
                "The reply from %(name)s that you reported is shown again. If it still breaks the"
                " guidelines, you can report it again."
            ),
        )
        REPLY_MOOT = "reply_moot", _("The reply from %(name)s that you reported has been deleted.")
        ADDED = "added", _("%(name)s is now listed, as you suggested. You can write a review.")
        DECLINED = "declined", _("%(name)s, which you suggested, was not added.")
        CLAIM_APPROVED = (
            "claim_approved",
            _("Your claim was approved. You now represent %(name)s on this site."),
        )
        CLAIM_DECLINED = "claim_declined", _("Your claim to represent %(name)s was declined.")
        CLAIM_REVOKED = "claim_revoked", _("You no longer represent %(name)s on this site.")
        CONFLICT = (
            "conflict",
            _(
                "%(name)s was listed twice. You had claimed one and reviewed the other. The two"
                " are now one, so your review was deleted."
            ),
        )
        LINK_APPROVED = (
            "link_approved",
            _("Your link for reviews of %(name)s was approved. You can share it now."),
        )
        LINK_DECLINED = "link_declined", _("Your link for reviews of %(name)s was declined.")
        DRIVE_ENDED = "drive_ended", _("Staff ended your invitation to review %(name)s.")
        EDIT_UNDONE = "edit_undone", _("Staff undid your change to the page of %(name)s.")
        CORRECTED = "corrected", _("Your correction of %(name)s was made. Thank you.")
        NOT_CORRECTED = "not_corrected", _("Your correction of %(name)s was not made.")
        SUSPENDED = (
            "suspended",
            _("Your account is suspended. Try to sign in to see how to appeal."),
        )
        REINSTATED = "reinstated", _("Your account is no longer suspended.")
        LIFTED = "lifted", _("Staff lifted one suspension. Any others still stand.")
        AUTHOR_SUSPENDED = (
            "author_suspended",
            _(
                "An author was suspended. If they have other reviews, those wait for you under"
                " Moderation, For superusers."
            ),
        )
        SECOND_TRY = (
            "second_try",
            _("A held review waits for you under Moderation, For superusers."),
        )

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="notices", on_delete=models.CASCADE
    )
    kind = models.CharField(max_length=20)  # A `Kind`. As choices, rewording would be a migration.
    entity = models.ForeignKey(Entity, null=True, related_name="+", on_delete=models.SET_NULL)
    name = models.CharField(max_length=300, blank=True)  # Of the entity, which may be gone.
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    note = models.TextField(blank=True, default="", db_default="")  # A reason in staff's own words.
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    @property
    def text(self) -> str:
        text = str(self.Kind(self.kind).label) % {"name": self.name}
        if self.note:
            return f"{text} {gettext('Staff wrote: %s') % self.note}"
        if not self.reason:
            return text
        return f"{text} {gettext('Reason: %s.') % self.get_reason_display()}"
