"""Who speaks for an entity."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils import timezone

from rankings.models import Claim, Entity
from rankings.models.entity import EntityQuerySet
from reviewsite.accounts.models import User
from reviewsite.compiled import Rows, compiled_once

# Or a moderator could step down, hide a review and claim again.
_BARRED_AFTERWARDS = timedelta(days=365)


def represented_by(user: User | AnonymousUser) -> EntityQuerySet:
    if not isinstance(user, User):
        return Entity.objects.none()
    return Entity.objects.filter(pk__in=Claim.objects.in_force().filter(user=user).values("entity"))


def represents(user: User | AnonymousUser, entity: Entity) -> bool:
    return represented_by(user).filter(pk=entity.pk).exists()


def open_claim(user: User | AnonymousUser, entity: Entity) -> Claim | None:
    return _open_claim.first(user, entity) if isinstance(user, User) else None


@compiled_once
def _open_claim(user: User, entity: Entity) -> Rows:
    return Claim.objects.open().filter(user=user, entity=entity).order_by("pk")


def barred_for(staff: User) -> EntityQuerySet:
    """The entities that they have claimed, and must leave to colleagues. None for a superuser."""
    if staff.is_superuser:
        return Entity.objects.none()
    lately_ended = Q(
        status__in=[Claim.Status.WITHDRAWN, Claim.Status.REVOKED],
        decided_at__gt=timezone.now() - _BARRED_AFTERWARDS,
    )
    claims = staff.claims.filter(Q(status__in=Claim.OPEN) | lately_ended)
    return Entity.objects.filter(pk__in=claims.values("entity"))
