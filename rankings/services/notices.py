"""Telling people what was decided: on the site, and by mail where there is a mail server."""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from rankings.models import Notice, Report
from rankings.models.review import ReviewQuerySet
from rankings.services.mail import queue_mail
from reviewsite.accounts.models import User


def send_notices(notices: Iterable[Notice]) -> None:
    texts = defaultdict(list)
    for notice in Notice.objects.bulk_create(notices):
        texts[notice.user_id].append(notice.text)
    recipients = User.objects.filter(pk__in=texts)
    recipients.update(has_unread_notices=True)
    if settings.HAS_MAIL_SERVER:
        link = [settings.SITE_URL + reverse("notices")] if settings.SITE_URL else []
        for pk, address in recipients.values_list("pk", "email"):
            body = "\n\n".join(texts[pk] + link)
            queue_mail(to=address, subject=_("You have a new notice"), body=body)


def tell_authors(reviews: ReviewQuerySet, kind: Notice.Kind, *, reason: str = "") -> None:
    authors = reviews.filter(user__isnull=False).values_list("user", "entity", "entity__name")
    send_notices(
        Notice(user_id=user, kind=kind, entity_id=entity, name=name, reason=reason)
        for user, entity, name in authors
    )


def tell_reporters(reviews: ReviewQuerySet, kind: Notice.Kind) -> None:
    reports = Report.objects.open().filter(review__in=reviews)
    send_notices(
        Notice(user_id=user, kind=kind, entity_id=entity, name=name)
        for user, entity, name in reports.values_list(
            "reporter", "review__entity", "review__entity__name"
        )
    )


@transaction.atomic
def mark_notices_read(user: User) -> None:
    # The account first: a notice that is being sent has then either arrived, or will set it again.
    User.objects.filter(pk=user.pk).update(has_unread_notices=False)
    user.notices.filter(is_read=False).update(is_read=True)
    user.has_unread_notices = False
