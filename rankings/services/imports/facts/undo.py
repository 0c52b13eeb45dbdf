"""What an import did to each fact, kept as one file of arrays, and its undoing.

A row for each replaced value would double the work of loading.
"""

import io
import json
from dataclasses import asdict, dataclass

import numpy as np

from rankings.models import Entity, Fact, Import, ImportChunk
from rankings.queries.catalogue.fact_values import load_values
from rankings.services.catalogue.facts import delete_fact, save_fact
from rankings.services.imports.facts.columns import Settings, settings_of
from rankings.services.imports.facts.writing import ValueChanges, replace_values
from rankings.services.imports.files import add_piece, read_file
from rankings.services.write_lock import begin_fact_change
from rankings.tables.errors import quoted

_PART = ImportChunk.Part.FACTS


@dataclass
class FactChange:
    fact_id: int
    kind: str
    before: Settings | None  # None if the import created the fact.
    left: Settings  # What differs from these was edited since.
    spellings: list[str]  # Of its choices.


def keep_for_undo(record: Import, change: FactChange, values: ValueChanges) -> None:
    piece = io.BytesIO()
    piece.write(json.dumps(asdict(change)).encode() + b"\n")
    np.save(piece, values)
    add_piece(record, _PART, piece.getvalue())


def revert_facts(record: Import) -> list[str]:
    """Returns the later edits that were kept, in words."""
    facts, kept = record.category.facts.in_bulk(), []
    for piece in map(io.BytesIO, read_file(record, _PART)):
        change = FactChange(**json.loads(piece.readline()))
        fact = facts.get(change.fact_id)
        if fact and fact.kind == change.kind:
            begin_fact_change(record.category_id, [fact.pk])
            values = _revert_values(fact, np.load(piece), change.spellings)
            edited = [*_revert_settings(fact, change), *values]
            if edited:
                kept.append(f"{quoted(fact.label)} ({', '.join(edited)})")
    record.chunks.filter(part=_PART).delete()
    return kept


def _revert_values(fact: Fact, changes: ValueChanges, spellings: list[str]) -> list[str]:
    stored = load_values([fact])[fact.pk]
    now = stored.of_years(changes["entity"], changes["year"])
    left = changes["new"]
    if not fact.is_number:  # The choices may be numbered differently by now.
        numbers = {choice: number for number, choice in enumerate(stored.choices)}
        left = np.array([numbers.get(choice, -1) for choice in spellings])[left.astype(int)]
    reverse = changes[now == left]
    reverse["old"], reverse["new"] = reverse["new"].copy(), reverse["old"].copy()
    replace_values(fact, reverse, spellings)
    # A deleted entity's values went with it. A merged one's may live on in the one that was kept.
    entities = list(Entity.objects.filter(category=fact.category_id).values_list("pk", flat=True))
    count = np.isin(changes["entity"][now != left], entities).sum()
    return [f"{count:,} value{'' if count == 1 else 's'}"] if count else []


def _revert_settings(fact: Fact, change: FactChange) -> list[str]:
    edited = [name for name, value in settings_of(fact).items() if value != change.left[name]]
    if change.before is None:
        if fact.factors.exists() or fact.conditions.exists():
            return [*edited, "in a list’s recipe, without the imported values"]
        if not (edited or fact.values.exists()):
            delete_fact(fact)
        return edited
    replaced = {name: old for name, old in change.before.items() if old != change.left[name]}
    restored = replaced.keys() - edited
    for name in restored:
        setattr(fact, name, replaced[name])
    save_fact(fact, changed=restored)
    return [name for name in edited if name in replaced]
