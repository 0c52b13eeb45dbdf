"""Keeping entities and facts in step with another system, by that system's ids."""

from typing import Any

from django.db import transaction

from rankings.aliases import aliases_to_store, as_lines
from rankings.models import Category, DeletedEntity, Entity, Fact
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.facts import save_fact
from rankings.services.locks import lock_category
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.refusals import Conflict

THROUGH_THE_API = "Through the API."


class Retired(Conflict):
    """Staff merged or deleted the entity. As with an import, its id does not bring it back."""


def sync_entity(
    *, category: Category, external_id: str, values: dict[str, Any], by: User
) -> tuple[Entity, bool]:
    """Add the entity, or set the given values. Also says whether it is new."""
    # A nightly run sends mostly what is there. That must not fill the log or stale the rankings.
    stored = category.entities.listed().filter(external_id=external_id).first()
    if stored and not _changes(stored, values):
        return stored, False
    with transaction.atomic():
        begin_change(category.pk, entities=True)
        entity = entity_by_own_id(category, external_id)
        entity = entity or Entity(category=category, external_id=external_id)
        is_new = entity.pk is None
        check_impartial(by, [] if is_new else [entity.pk])
        for name, value in _changes(entity, values).items():
            setattr(entity, name, value)
        save_entity(entity)
        action = "Added an entity" if is_new else "Changed an entity"
        log_action(by=by, action=action, target=entity, reason=THROUGH_THE_API)
    return entity, is_new


def _changes(entity: Entity, values: dict[str, Any]) -> dict[str, Any]:
    if "aliases" in values:
        aliases = aliases_to_store(
            as_lines(values["aliases"]),
            name=values.get("name", entity.name),
            aliases=entity.aliases,
            former_names=entity.former_names,
        )
        values = values | {"aliases": aliases}
    differing = {name: value for name, value in values.items() if getattr(entity, name) != value}
    return {name: value for name, value in differing.items() if name not in entity.their_fields}


def sync_fact(
    *, category: Category, slug: str, values: dict[str, Any], by: User
) -> tuple[Fact, bool]:
    """The same for a fact."""
    if unchanged := category.facts.filter(slug=slug, **values).first():
        return unchanged, False
    with transaction.atomic():
        lock_category(category)
        fact = category.facts.filter(slug=slug).first() or Fact(category=category, slug=slug)
        is_new = fact.pk is None
        for name, value in values.items():
            setattr(fact, name, value)
        save_fact(fact, changed=values)
        action = "Added a fact" if is_new else "Changed a fact"
        log_action(by=by, action=action, target=fact, reason=THROUGH_THE_API)
    return fact, is_new


def entity_by_own_id(category: Category, external_id: str) -> Entity | None:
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
    return None
