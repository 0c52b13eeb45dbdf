"""Who speaks for an entity."""

from django.contrib.auth.models import AnonymousUser

from rankings.models import Claim, Entity
from rankings.models.entity import EntityQuerySet
from reviewsite.accounts.models import User


def represented_by(user: User | AnonymousUser) -> EntityQuerySet:
    if not isinstance(user, User):
        return Entity.objects.none()
    return Entity.objects.filter(pk__in=Claim.objects.in_force().filter(user=user).values("entity"))


def represents(user: User | AnonymousUser, entity: Entity) -> bool:
    return represented_by(user).filter(pk=entity.pk).exists()


def open_claim(user: User | AnonymousUser, entity: Entity) -> Claim | None:
    return user.claims.open().filter(entity=entity).first() if isinstance(user, User) else None


def barred_for(staff: User) -> EntityQuerySet:
    """The entities that they have claimed, and must leave to colleagues. None for a superuser."""
    if staff.is_superuser:
        return Entity.objects.none()
    return Entity.objects.filter(pk__in=staff.claims.open().values("entity"))
