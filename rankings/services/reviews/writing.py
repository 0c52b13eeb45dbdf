"""A person writes, edits and deletes their one review of an entity."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from rankings.models import Category, Claim, Drive, Entity, Flag, Review, Screening
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.bursts import NEW_ACCOUNT_AGE, find_burst, has_burst_on_hold
from rankings.services.catalogue.rereading import reread
from rankings.services.invitations.drive_links import redeem
from rankings.services.moderation.screening import begin_batches, hold, refer_second_try
from rankings.services.people.holding import begin_posting
from rankings.services.people.who_may_post import check_may_post, suspended
from rankings.services.representatives.conflicts import cannot_review
from rankings.services.reviews.answers import Changes, add_answers, changed_answers, replace_answers
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.tallies import count_review, recounting
from rankings.services.write_lock import begin_change
from rankings.years import Calendar
from reviewsite.accounts.models import User
from reviewsite.compiled import Rows, compiled_once
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed


def save_review(
    *,
    user: User,
    entity: Entity,
    answers: Mapping[str, int | None] | None = None,
    invitation: str = "",
    **content: object,
) -> tuple[Review, bool]:
    """Write the user's one review of the entity, or edit it. Also says whether it is new.

    `content` has values for the fields in `Review.CONTENT`, and `answers` has stars or None by
    a question's slug. An edit changes only what is given.

    `invitation` is the token of a drive's link. An edit ignores it, or whoever sent the link to one
    person would see which review gains a label.
    """
    if others := content.keys() - set(Review.CONTENT):
        raise TypeError(f"An author cannot set {', '.join(sorted(others))}.")
    check_may_post(user)
    spend(Limit.REVIEW, user.pk)
    if isinstance(text := content.get("text"), str):
        content["text"] = normalize_newlines(text)
    with transaction.atomic():
        begin_posting(user)
        begin_change(entity.category_id)
        # Read again: a merge, a lock, a claim, a suspension or a recount may have come first.
        entity = reread(entity)
        found = _claim_and_month.first(entity.pk, entity.category_id, user.pk)
        if not found:
            raise suspended()
        claim, year_starts = found
        if claim:
            raise cannot_review(entity)
        own = _own_review.first(user.pk, entity.pk)
        review = Review.objects.get(pk=own[0]) if own else None
        stars = changed_answers(answers or {}, category_id=entity.category_id, review=review)
        if entity.locked and (stars or not (review and _only_takes_name_off(review, content))):
            raise NotAllowed(_("%(name)s is not taking reviews at the moment.") % {"name": entity})
        if review:
            return _edit(review, content, stars), False
        drive = redeem(invitation, user=user, entity=entity) if invitation else None
        return _add(user, entity, content, stars, drive, Calendar(year_starts)), True


@transaction.atomic
def delete_own_review(*, user: User, entity: Entity) -> bool:
    """Says whether there was one. No lock or limit stands between people and their own words."""
    begin_change(entity.category_id)  # A merge that was under way has moved the review by now.
    home = Entity.objects.filter(pk=entity.pk).values(home=Coalesce("merged_into", "pk"))
    return delete_reviews(Review.objects.filter(user=user, entity__in=home)) > 0


@compiled_once
def _claim_and_month(entity: int, category: int, user: int) -> Rows:
    """The account's open claim to the entity, and `year_starts`. No row if it is suspended."""
    claims = Claim.objects.filter(user=OuterRef("pk"), entity=entity)
    claim = Subquery(claims.filter(status__in=Claim.OPEN).values("pk"))
    month = Subquery(Category.objects.filter(pk=category).order_by().values("year_starts"))
    return User.objects.filter(pk=user, is_active=True).values(claim=claim, month=month)


@compiled_once
def _own_review(user: int, entity: int) -> Rows:
    return Review.objects.filter(user=user).filter(entity=entity).values("pk")


@compiled_once
def _screening_left_behind(user: int, entity: int) -> Rows:
    """By a review of theirs that was deleted while it was held or hidden."""
    screenings = Screening.objects.filter(user=user).filter(entity=entity, review=None)
    return screenings.order_by("-pk").values("pk")


def _add(
    user: User,
    entity: Entity,
    content: dict[str, object],
    answers: Changes,
    drive: Drive | None,
    calendar: Calendar,
) -> Review:
    now = timezone.now()
    review = Review.objects.create(
        user=user, entity=entity, drive=drive, written_at=now, year=calendar.year_of(now), **content
    )
    if answers:
        add_answers(review, answers)
    count_review(review, has_answers=bool(answers))
    _screen(review, user)
    return review


def _screen(review: Review, author: User) -> None:
    """Hold a new review if it follows one that was not shown, or is part of a burst."""
    may_be_burst = not review.drive_id and review.written_at - author.date_joined < NEW_ACCOUNT_AGE
    if left_behind := _screening_left_behind.first(author.pk, review.entity_id):
        earlier = Screening.objects.get(pk=left_behind[0])
        earlier.review = review
        earlier.save(update_fields=["review"])
        hold(_alone(review), Screening.Hold.RESUBMITTED)
        if earlier.was_anonymous != review.anonymous:
            refer_second_try(review.pk)
    elif may_be_burst and has_burst_on_hold(review.entity_id):
        hold(_alone(review), Screening.Hold.BURST)
    elif may_be_burst and (burst := find_burst(review.entity_id, review.written_at)) is not None:
        for batch in begin_batches(burst.visible()):
            hold(batch, Screening.Hold.BURST)
    else:
        return
    review.status = Review.Status.HELD


def _alone(review: Review) -> ReviewQuerySet:
    return Review.objects.filter(pk=review.pk)


def _changes(review: Review, content: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in content.items() if getattr(review, name) != value}


def _only_takes_name_off(review: Review, content: dict[str, object]) -> bool:
    """That is allowed on a locked entity too, as deleting is."""
    return bool(content.get("anonymous")) and _changes(review, content).keys() <= {"anonymous"}


def _edit(review: Review, content: dict[str, object], answers: Changes) -> Review:
    changes = _changes(review, content)
    if not changes and not answers:
        return review
    # A suspension locks out everyone but staff, so an edit would show that staff wrote it.
    if review.anonymous and review.suspensions.filter(is_named=False).exists():
        raise NotAllowed(_("This review cannot be edited until its suspension is lifted."))
    changes["edited_at"] = timezone.now()
    for name, value in changes.items():
        setattr(review, name, value)
    with recounting(_alone(review)):
        review.save(update_fields=changes)
        replace_answers(review, answers)
    if answers:  # A moderator's approval was of the earlier ones.
        Flag.objects.filter(review=review, approved_rating__isnull=False).delete()
    if review.status == Review.Status.HIDDEN:
        hold(_alone(review), Screening.Hold.RESUBMITTED)
        review.status = Review.Status.HELD
    if "anonymous" in changes:
        refer_second_try(review.pk)
    return review
