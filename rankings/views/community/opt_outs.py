"""The link in every invitation that stops any more."""

from django.utils.translation import gettext_lazy as _

from rankings.services.invitations.opt_outs import opt_out
from rankings.views.unsubscribing import UnsubscribeView


class NoInvitations(UnsubscribeView):
    question = _("Get no more invitations or reminders from this site?")
    outcome = _(
        "You will get no more invitations or reminders, even if your address is on another list."
        " Whoever invited you is not told."
    )

    def stop(self, who: str) -> None:
        opt_out(who)
