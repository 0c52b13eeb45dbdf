"""Writing entities in bulk, with the record that an undo needs. Callers are in a transaction."""

import json
from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from django.db import connection

from rankings.aliases import as_lines
from rankings.models import Entity, EntityChange, Import
from rankings.models.entity import entities_version
from rankings.services.bulk import insert_rows
from rankings.services.file_fields import ENTITY_COLUMNS

_FIELDS = [field for field in Entity._meta.concrete_fields if not field.primary_key]
_COLUMNS = [str(field.column) for field in _FIELDS]
_values_of = attrgetter(*(field.attname for field in _FIELDS))
_EDITABLE = ("external_id", *ENTITY_COLUMNS, "locked")


def edited_since(change: EntityChange) -> list[str]:
    """The fields of its entity that are not as the import left them."""
    now = _filled_in(change.entity)
    return [name for name in _EDITABLE if now.get(name) != change.left.get(name)]


def _filled_in(entity: Entity) -> dict[str, Any]:
    return {name: value for name in _EDITABLE if (value := getattr(entity, name))}


def add_entities(record: Import, entities: list[Entity]) -> list[int]:
    """Add them to the import's category, and return their primary keys."""
    if not entities:
        return []
    version = entities_version(record.category_id) + 1  # The caller begins its change afterwards.
    for entity in entities:
        entity.category_id, entity.version = record.category_id, version
        entity.derive_fields()
    insert_rows(Entity._meta.db_table, _COLUMNS, map(_values_of, entities))
    stored = dict(record.category.entities.values_list("external_id", "pk"))
    pks = [stored[entity.external_id] for entity in entities]
    changes = (
        (record.pk, pk, json.dumps(_filled_in(entity)))
        for pk, entity in zip(pks, entities, strict=True)
    )
    insert_rows(EntityChange._meta.db_table, ["source_id", "entity_id", "left"], changes)
    return pks


def update_entities(
    updates: Mapping[int, Mapping[str, Any]], *, noted_in: Import | None = None
) -> None:
    """Set these values, by primary key. Without an import to note them in, it is an undo.

    What a representative wrote stays.
    """
    entities = Entity.objects.in_bulk(updates)
    changes, version_of = [], cache(entities_version)
    for pk, entity in entities.items():
        previous = {
            name: getattr(entity, name) for name in updates[pk] if name not in entity.their_fields
        }
        replaced = {name: old for name, old in previous.items() if old != updates[pk][name]}
        for name in replaced:
            setattr(entity, name, updates[pk][name])
        if "name" in replaced and noted_in:
            entity.keep_name(replaced["name"], external_id=entity.external_id)
        elif "name" in replaced:
            entity.former_names = as_lines(entity.former_names.splitlines(), without=[entity.name])
        entity.version = version_of(entity.category_id)
        entity.derive_fields()
        left = _filled_in(entity)
        changes.append(EntityChange(source=noted_in, entity_id=pk, previous=replaced, left=left))
    # `bulk_update` builds a CASE for each field, and takes over ten times as long.
    assignments = ", ".join(f"{connection.ops.quote_name(column)} = %s" for column in _COLUMNS)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE rankings_entity SET {assignments} WHERE id = %s",
            [(*_values_of(entity), pk) for pk, entity in entities.items()],
        )
    if noted_in:
        EntityChange.objects.bulk_create(changes, batch_size=5000)
