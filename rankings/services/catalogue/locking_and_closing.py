"""Locking entities against reviews, and marking them as closed."""

from django.db import transaction

from rankings.models.entity import EntityQuerySet
from rankings.services.site.staff_log import log_actions
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User


def set_locked(*, entities: EntityQuerySet, locked: bool, by: User) -> int:
    """Returns how many changed."""
    action = "Locked an entity" if locked else "Unlocked an entity"
    return _update(entities, {"locked": locked}, action=action, by=by)


def set_closed_since(*, entities: EntityQuerySet, year: int | None, by: User) -> int:
    """Without a year they are open again. Returns how many changed."""
    action = f"Marked an entity as {f'closed since {year}' if year else 'open'}"
    return _update(entities, {"closed_since": year}, action=action, by=by)


@transaction.atomic
def _update(entities: EntityQuerySet, values: dict[str, object], *, action: str, by: User) -> int:
    begin_change(*entities.order_by().values_list("category", flat=True).distinct(), entities=True)
    changing = entities.listed().exclude(**values)
    log_actions(by=by, action=action, targets=changing.only("name"))
    return changing.update(**values)
