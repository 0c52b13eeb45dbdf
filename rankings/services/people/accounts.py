"""Deleting an account."""

from django.db import transaction
from django.utils.translation import gettext as _

from rankings.models import Reply
from rankings.services.invitations.drives import end_links_asked_by
from rankings.services.jobs.mail import drop_mail
from rankings.services.people.holding import hold_to_delete
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.replies import erase_replies
from rankings.services.reviews.votes import withdraw_votes
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import begin_page_change
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed


@transaction.atomic
def delete_account(*, user: User, by: User | None = None) -> None:
    """Delete it with all that its person wrote. `by` is the staff member, if it was one."""
    hold_to_delete(User.objects.filter(pk=user.pk))
    owners = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not owners.exclude(pk=user.pk).exists():
        raise NotAllowed(_("This is the site's only superuser. Make another one first."))
    if by:
        log_action(by=by, action="Deleted an account", target=user)
    delete_reviews(user.reviews.all())
    erase_replies(Reply.objects.filter(user=user))
    withdraw_votes(user)
    for category in set(user.claims.approved().values_list("entity__category", flat=True)):
        begin_page_change(category)  # A page says whether it is claimed.
    end_links_asked_by(user.pk, user.claims.approved().values_list("entity", flat=True))
    drop_mail([user.email, *user.emailaddress_set.values_list("email", flat=True)])
    User.objects.filter(pk=user.pk).delete()
