"""One mail a day to each representative, about the reviews that have appeared since the last.

It covers whole days and is due at midnight whether or not anything is new. Neither its time nor
its contents can then tell the hour at which a review was written.
"""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from rankings.models import Claim, Digest, Job, Review
from rankings.models.claim import ClaimQuerySet
from rankings.services.jobs.mail import queue_mail
from rankings.services.jobs.running import NotYet
from rankings.services.jobs.unsubscribing import unsubscribe_link
from rankings.services.locks import import_lock_name, is_held
from rankings.services.representatives.daily_mail_text import News, write_daily_mail
from rankings.services.write_lock import take_turns
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend

_WAIT_FOR_IMPORT = timedelta(minutes=1)


def claims_due(today: date) -> ClaimQuerySet:
    """Also those whose mail is off, so that turning it on brings no backlog."""
    return Claim.objects.in_force().exclude(digest__day__gte=today)


def run_digest_job(job: Job) -> str:
    today = timezone.localdate()
    for user in User.objects.filter(pk__in=claims_due(today).values("user")).order_by("pk"):
        _deal_with(user, today)
    return f"Dealt with the reviews before {today}."


def turn_daily_mail_on(claim: Claim) -> None:
    spend(Limit.DAILY_MAIL, claim.user_id)
    Claim.objects.filter(pk=claim.pk).update(wants_daily_mail=True)


def turn_daily_mail_off(claims: ClaimQuerySet) -> None:
    claims.update(wants_daily_mail=False)


@transaction.atomic
def _deal_with(user: User, today: date) -> None:
    """The mail is queued in the transaction that records its reviews, so both happen or neither."""
    claims = claims_due(today).filter(user=user)
    # Every review that is saved in these from now on has a higher id than those read here.
    ids = take_turns(claims.values_list("entity__category", flat=True))
    claims = claims.filter(entity__category__in=ids).select_related("digest", "entity__category")
    news = []
    for claim in claims.order_by("entity__name", "pk"):
        if is_held(import_lock_name(claim.entity.category.slug)):  # It takes its ids out of turn.
            raise NotYet(timezone.now() + _WAIT_FOR_IMPORT)
        new = _advance(claim, today)
        if new and claim.wants_daily_mail:
            news.append(News(claim.entity, new))
    if news:
        link = unsubscribe_link("no-daily-mail", user.pk)
        subject, body = write_daily_mail(news, unsubscribe=link)
        queue_mail(to=user.email, subject=subject, body=body, unsubscribe=link)


def _advance(claim: Claim, today: date) -> list[int]:
    """Record the day as dealt with. Returns the ids of the reviews whose turn it is, newest first.

    One that is held or hidden, or from today, is put off until it is neither.
    """
    reviews = Review.objects.filter(entity=claim.entity)
    if hasattr(claim, "digest"):
        last, put_off = claim.digest.last_review, set(claim.digest.put_off)
        reviews = reviews.filter(pk__gte=min(put_off, default=last + 1))
    else:
        last, put_off = 0, set()
        since = _midnight(timezone.localdate(claim.decided_at or claim.created_at))
        reviews = reviews.filter(Q(written_at__gte=since) | ~Q(status=Review.Status.VISIBLE))
    new: list[int] = []
    later: list[int] = []
    midnight = _midnight(today)
    rows = reviews.order_by("-written_at", "-pk").values_list("pk", "status", "written_at")
    for pk, status, written_at in rows:
        if pk > last or pk in put_off:
            (new if status == Review.Status.VISIBLE and written_at < midnight else later).append(pk)
    last = max(last, Review.objects.aggregate(last=Max("pk", default=0))["last"])
    Digest(claim_id=claim.pk, day=today, last_review=last, put_off=later).save()
    return new


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
