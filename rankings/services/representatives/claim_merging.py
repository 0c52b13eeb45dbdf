"""What a merge does with claims, and with what claimants wrote."""

from rankings.models import Claim, Correction, Entity, EntityEdit, Notice, Review
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.votes import wait_for_votes, withdraw_votes


def hand_over_claims(duplicate: Entity, *, to: Entity) -> None:
    """The caller has begun the category's change, and moved the reviews.

    Whoever would have both a claim and a review loses the review. Staff see claims, so ending
    the claim instead would tell them of the review.
    """
    best: dict[int, Claim] = {}
    both = Claim.objects.open().filter(entity__in=[to, duplicate])
    for claim in both.select_related("user").order_by("status", "pk"):  # Approved ones first.
        if best.setdefault(claim.user_id, claim) != claim:
            claim.delete()
    for model in (Claim, Correction, EntityEdit):
        model.objects.filter(entity=duplicate).update(entity=to)
    if best:
        delete_reviews(
            Review.objects.filter(entity=to, user__in=best), telling=Notice.Kind.CONFLICT
        )
        wait_for_votes(to.reviews.all())  # One may be on its way from the duplicate's claimant.
    for claim in best.values():
        withdraw_votes(claim.user, entity=to)
