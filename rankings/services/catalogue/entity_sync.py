"""Keeping entities in step with another system, by that system's ids."""

from typing import Any

from django.db import transaction

from rankings.models import Category, DeletedEntity, Entity
from rankings.services.catalogue.entities import save_entity
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


class Retired(Refusal):
    """Staff merged or deleted the entity. As with an import, its id does not bring it back."""

    status = 409


def sync_entity(
    *, category: Category, external_id: str, values: dict[str, Any], by: User
) -> tuple[Entity, bool]:
    """Add the entity, or set the given values. Also says whether it is new."""
    # A nightly run sends mostly what is there. That must not fill the log or stale the rankings.
    if unchanged := category.entities.listed().filter(external_id=external_id, **values).first():
        return unchanged, False
    with transaction.atomic():
        begin_change(category.pk, entities=True)
        entity = _stored_or_new(category, external_id)
        is_new = entity.pk is None
        for name, value in values.items():
            setattr(entity, name, value)
        save_entity(entity)
        action = "Added an entity" if is_new else "Changed an entity"
        log_action(by=by, action=action, target=entity, reason="Through the API.")
    return entity, is_new


def _stored_or_new(category: Category, external_id: str) -> Entity:
    entity = category.entities.filter(external_id=external_id).first()
    if entity and entity.merged_into:
        raise Retired(
            f"Staff merged it into the entity with your id {entity.merged_into.external_id}.",
            field="external_id",
        )
    if entity:
        return entity
    if DeletedEntity.objects.filter(category=category, external_id=external_id).exists():
        raise Retired(
            "Staff deleted the entity with this id. They can add it again in the admin.",
            field="external_id",
        )
    return Entity(category=category, external_id=external_id)
