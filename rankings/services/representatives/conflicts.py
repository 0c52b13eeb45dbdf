"""What a claim bars its person from, whether it waits or was approved."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rankings.models import Entity
from rankings.queries.representatives.representatives import barred_for
from reviewsite.accounts.models import User
from reviewsite.accounts.roles import is_moderators
from reviewsite.refusals import NotAllowed


def cannot_review(entity: Entity) -> NotAllowed:
    return NotAllowed(
        _("You have claimed the page of %(name)s, so you cannot review or vote there.")
        % {"name": entity}
    )


def check_impartial(by: User | None, entities: QuerySet[Any, Any] | Iterable[int]) -> None:
    """Refuse staff who have claimed any of these entities, which are given by their ids."""
    if by and (own := barred_for(by).filter(pk__in=entities).first()):
        raise NotAllowed(f"You have claimed {own}, so a colleague must do this.")


class ClaimantsBackend:
    """Leaves staff who have a claim no more than a moderator's permissions.

    The others, such as importing or changing a method, reach every entity of a category at once.
    """

    def authenticate(self, request: object, **credentials: object) -> None:
        """It signs nobody in."""

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        if user_obj.is_authenticated and not user_obj.is_superuser and not is_moderators(perm):
            if not hasattr(user_obj, "_has_claim"):
                user_obj._has_claim = user_obj.claims.open().exists()
            if user_obj._has_claim:
                raise PermissionDenied  # Django then asks no other backend.
        return False
