"""A person writes, edits and deletes their one review of an entity."""

from typing import NamedTuple, NotRequired, TypedDict, Unpack

from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.models import Entity, Review, Screening
from rankings.queries.moderation.bursts import NEW_ACCOUNT_AGE, find_burst
from rankings.queries.prepared import run_prepared
from rankings.services.moderation.screening import begin_batches, hold, refer_second_try
from rankings.services.people.who_may_post import check_may_post, suspended
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.tallies import count_review, recount_review
from rankings.services.write_lock import begin_change
from rankings.years import year_of
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed


class Content(TypedDict):
    rating: int
    title: NotRequired[str]
    text: NotRequired[str]
    relation: NotRequired[str]
    anonymous: NotRequired[bool]


class _Situation(NamedTuple):
    """What decides a save, read once the category has no other writer."""

    is_active: bool
    is_locked: bool
    merged_into: int | None
    review: int | None
    earlier_screening: int | None
    is_in_burst: bool


# One statement, because building its parts with the ORM takes longer than the rest of a save.
_SITUATION = """
    SELECT
        (SELECT is_active FROM accounts_user WHERE id = %(user)s),
        locked,
        merged_into_id,
        (SELECT id FROM rankings_review WHERE user_id = %(user)s AND entity_id = %(entity)s),
        (SELECT MAX(id) FROM rankings_screening
         WHERE user_id = %(user)s AND entity_id = %(entity)s AND review_id IS NULL),
        EXISTS (SELECT 1 FROM rankings_screening AS screening
                JOIN rankings_review AS review ON review.id = review_id AND status = 'held'
                WHERE screening.entity_id = %(entity)s AND hold = 'burst')
    FROM rankings_entity WHERE id = %(entity)s
"""


def save_review(*, user: User, entity: Entity, **content: Unpack[Content]) -> tuple[Review, bool]:
    """Write the user's one review of the entity, or edit it. Also says whether it is new.

    An edit changes only what is given.
    """
    check_may_post(user)
    spend(Limit.REVIEW, user.pk)
    if "text" in content:
        content["text"] = content["text"].replace("\r\n", "\n").replace("\r", "\n")
    with transaction.atomic():
        begin_change(entity.category_id)
        situation = _read_situation(user, entity)
        if situation.merged_into:
            entity = Entity.objects.get(pk=situation.merged_into)
            situation = _read_situation(user, entity)
        if not situation.is_active:
            raise suspended()
        if situation.is_locked and not _only_takes_name_off(situation.review, content):
            raise NotAllowed(_("%(name)s is not taking reviews at the moment.") % {"name": entity})
        if situation.review:
            return _edit(Review.objects.get(pk=situation.review), content), False
        return _add(user, entity, content, situation), True


@transaction.atomic
def delete_own_review(*, user: User, entity: Entity) -> bool:
    """Says whether there was one. No lock or limit stands between people and their own words."""
    begin_change(entity.category_id)  # A merge that was under way has moved the review by now.
    home = Entity.objects.filter(pk=entity.pk).values(home=Coalesce("merged_into", "pk"))
    return delete_reviews(Review.objects.filter(user=user, entity__in=home)) > 0


def _read_situation(user: User, entity: Entity) -> _Situation:
    if row := run_prepared(_SITUATION, {"user": user.pk, "entity": entity.pk}):
        return _Situation(*row)
    raise NotAllowed(_("%(name)s has been removed.") % {"name": entity})


def _add(user: User, entity: Entity, content: Content, situation: _Situation) -> Review:
    now = timezone.now()
    review = Review(user=user, entity=entity, written_at=now, year=year_of(now), **content)
    review.save(force_insert=True)
    count_review(review)
    if situation.earlier_screening or now - user.date_joined < NEW_ACCOUNT_AGE:
        _screen(review, situation)
    return review


def _screen(review: Review, situation: _Situation) -> None:
    """Hold a new review if it follows one that was not shown, or is part of a burst."""
    own = Review.objects.filter(pk=review.pk)
    if situation.earlier_screening:
        earlier = Screening.objects.filter(pk=situation.earlier_screening)
        earlier.update(review=review)
        hold(own, Screening.Hold.RESUBMITTED)
        if earlier.get().was_anonymous != review.anonymous:
            refer_second_try(review.pk)
    elif situation.is_in_burst:
        hold(own, Screening.Hold.BURST)
    elif (burst := find_burst(review.entity_id, review.written_at)) is not None:
        for batch in begin_batches(burst.visible()):
            hold(batch, Screening.Hold.BURST)
    else:
        return
    review.status = Review.Status.HELD


def _changes(review: Review, content: Content) -> dict[str, object]:
    return {name: value for name, value in content.items() if getattr(review, name) != value}


def _only_takes_name_off(review_id: int | None, content: Content) -> bool:
    """That is allowed on a locked entity too, as deleting is."""
    if review_id is None or not content.get("anonymous"):
        return False
    return _changes(Review.objects.get(pk=review_id), content).keys() <= {"anonymous"}


def _edit(review: Review, content: Content) -> Review:
    changes = _changes(review, content)
    if not changes:
        return review
    # Most of its possible authors cannot sign in, so an edit would show that staff wrote it.
    if review.anonymous and review.suspensions.filter(is_named=False).exists():
        raise NotAllowed(_("This review cannot be edited until its suspension is lifted."))
    earlier_rating = review.rating
    changes["edited_at"] = timezone.now()
    for name, value in changes.items():
        setattr(review, name, value)
    review.save(update_fields=changes)
    if review.status == Review.Status.HIDDEN:
        hold(Review.objects.filter(pk=review.pk), Screening.Hold.RESUBMITTED)
        review.status = Review.Status.HELD
    elif review.status == Review.Status.VISIBLE and review.rating != earlier_rating:
        recount_review(review, was=earlier_rating)
    if "anonymous" in changes:
        refer_second_try(review.pk)
    return review
