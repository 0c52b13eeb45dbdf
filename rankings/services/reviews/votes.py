"""Helpful votes. They order reviews, and never touch a score."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from rankings.models import Entity, Review, Vote
from rankings.models.review import ReviewQuerySet
from rankings.services.people.holding import begin_posting
from rankings.services.people.who_may_post import check_may_post
from rankings.services.representatives.conflicts import cannot_review
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed


def set_vote(*, user: User, review: Review, helpful: bool) -> int:
    """Give or take back the person's one vote, however often it is asked. Returns the count."""
    check_may_post(user)
    if review.user_id == user.pk:
        raise NotAllowed(_("You cannot vote for your own review."))
    spend(Limit.VOTE, user.pk)
    with transaction.atomic():
        begin_posting(user)
        # Votes for one review take turns on its row, which keeps its count exact.
        shown = Review.objects.visible().filter(pk=review.pk)
        count = shown.select_for_update().values_list("helpful_votes", flat=True).first()
        if count is None:
            raise NotAllowed(_("That review is no longer shown."))
        # After the locks: a claim is either seen here, or waits and then takes this vote back.
        if user.claims.open().filter(entity__reviews=review.pk).exists():
            raise cannot_review(review.entity)
        if helpful:
            change = int(Vote.objects.get_or_create(review=review, user=user)[1])
        else:
            change = -Vote.objects.filter(review=review, user=user).delete()[0]
        if change:
            shown.update(helpful_votes=F("helpful_votes") + change)
    return count + change


@transaction.atomic
def withdraw_votes(user: User, *, entity: Entity | None = None) -> None:
    """Take back all of a person's votes, or those on one entity's reviews."""
    votes = Vote.objects.filter(user=user)
    if entity:
        votes = votes.filter(review__entity=entity)
    reviews = Review.objects.filter(pk__in=votes.values("review"))
    # Wait for a vote that is being taken back just now, or it would be subtracted twice.
    wait_for_votes(reviews)
    reviews.update(helpful_votes=F("helpful_votes") - 1)
    votes.delete()


def wait_for_votes(reviews: ReviewQuerySet) -> None:
    list(reviews.select_for_update().order_by("pk").values_list("pk"))
