"""Claims and representatives' edits, for staff.

None of it depends on whether an account is suspended, which would link it to an anonymous review.
"""

from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from rankings.models import Claim, EntityEdit
from rankings.models.claim import ClaimQuerySet
from rankings.queries.representatives.domains import Evidence, compare_domains
from rankings.queries.representatives.representatives import barred_for
from reviewsite.accounts.models import User


def claims_for(viewer: User) -> ClaimQuerySet:
    """Those that this member of staff may decide, oldest first."""
    of_entity = Claim.objects.filter(entity=OuterRef("entity"))
    turned_down = of_entity.filter(
        user=OuterRef("user"), status__in=[Claim.Status.DECLINED, Claim.Status.REVOKED]
    )
    verified = EmailAddress.objects.filter(
        user=OuterRef("user"), email=OuterRef("user__email"), verified=True
    )
    return (
        Claim.objects.exclude(entity__in=barred_for(viewer))
        .exclude(user=viewer)
        .select_related("entity", "user")
        .annotate(
            is_verified=Exists(verified),
            joins_others=Exists(of_entity.approved().exclude(pk=OuterRef("pk"))),
            earlier_reason=Subquery(turned_down.order_by("-pk").values("reason")[:1]),
        )
        .order_by("pk")
    )


def evidence_of(claim: Claim) -> Evidence:
    """Of one from `claims_for`."""
    if not claim.is_verified:  # type: ignore[attr-defined]
        return Evidence.UNVERIFIED
    return compare_domains(claim.user.email, claim.entity.website)


def edits_for(viewer: User) -> QuerySet[EntityEdit]:
    """The newest first."""
    edits = EntityEdit.objects.exclude(entity__in=barred_for(viewer))
    return edits.select_related("entity", "user").order_by("-pk")
