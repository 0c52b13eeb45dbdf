"""Review ids that hold only within one entity.

In a grid, one id stands for a review of each entity. Files that are each about one entity
may all count from 1. So there a review's key is made of both the id and the entity.
"""

import numpy as np

from rankings.models import Entity, Import
from rankings.scoring.arrays import combine
from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.reviews.rows import Rows
from rankings.services.imports.run import ImportRun
from rankings.services.reviews.identity import digest
from rankings.tables.cells import name_key
from rankings.tables.spreading import SpreadTable


def scope_ids(run: ImportRun, entities: KnownEntities, rows: Rows, stored: Rows) -> None:
    """Give each row its key. A review that came in a file of the other shape is found too."""
    imports = Import.objects.filter(category=run.category_id).values_list("options", flat=True)
    if not run.has("review_id") or not (
        run.options.is_spread or any(each.get("entity") or each.get("grid") for each in imports)
    ):
        return
    plain = rows["key"].copy()
    scoped = combine(plain, _scopes(run, entities, rows))  # These are stored, and must not change.
    own, other = (scoped, plain) if run.options.is_spread else (plain, scoped)

    def is_stored(keys: Ints) -> Mask:
        return np.isin(combine(rows["entity"], keys), combine(stored["entity"], stored["key"]))

    keys = np.where(is_stored(other) & ~is_stored(own), other, own)
    rows["key"] = np.where(rows["has_id"], keys, plain)


def _scopes(run: ImportRun, entities: KnownEntities, rows: Rows) -> Ints:
    """For each row, a hash of its entity's id, which outlasts a renaming.

    A merged duplicate keeps its own, or its reviews would be taken for those of the one that stays.
    """
    ids = np.array([digest(entity.external_id) for entity in entities.all], dtype=np.int64)
    scopes: Ints = ids[rows["entity"]]
    if isinstance(run.table, SpreadTable) and entities.has_merged:
        merged = Entity.objects.filter(category=run.category_id).exclude(merged_into=None)
        duplicates = {
            name_key(called): external_id
            for external_id, name, kept in merged.values_list(
                "external_id", "name", "merged_into__name"
            )
            for called in (external_id, name)
            if name_key(called) != name_key(kept)
        }
        columns = rows["line"] % len(run.table.entities)
        for index, (_, name) in enumerate(run.table.entities):
            if name_key(name) in duplicates:
                scopes[columns == index] = digest(duplicates[name_key(name)])
    return scopes
