"""Which stored entity each row of an entities file is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from rankings.models import DeletedEntity, Entity
from rankings.services.file_fields import ENTITY_COLUMNS
from rankings.services.imports.known_entities import ambiguous, stable_id
from rankings.tables.cells import as_read, name_key
from rankings.tables.errors import quoted


@dataclass(slots=True, eq=False)
class Record:
    """A row of the file, or something that is stored."""

    external_id: str
    values: dict[str, Any]
    line: int = 0
    pk: int = 0
    gone: bool = False  # Deleted, or merged into another.
    match: "Record | None" = None
    problem: str = ""

    @property
    def deleted(self) -> bool:
        return self.gone and not self.pk

    def key(self, *fields: str) -> tuple[str, ...]:
        return tuple(name_key(self.values.get(field, "")) for field in fields)


def load_stored(category_id: int) -> dict[str, Record]:
    deleted = DeletedEntity.objects.filter(category=category_id).order_by("pk")
    present = Entity.objects.filter(category=category_id).order_by("pk")
    records = [
        _stored(*values, gone=True)
        for values in deleted.values_list("external_id", "name", "city", "region")
    ] + [
        _stored(*values, pk=pk, gone=bool(merged))
        for pk, merged, *values in present.values_list(
            "pk", "merged_into", "external_id", *ENTITY_COLUMNS
        )
    ]
    return {record.external_id: record for record in records}


def _stored(external_id: str, *values: Any, gone: bool, pk: int = 0) -> Record:
    comparable = {
        field: as_read(value, one_line=field != "description") if isinstance(value, str) else value
        for field, value in zip(ENTITY_COLUMNS, values, strict=False)
    }
    return Record(as_read(external_id), comparable, pk=pk, gone=gone)


def match_rows(rows: list[Record], stored: dict[str, Record], fields: list[str]) -> None:
    """Give each row its `match`, or a `problem`, or else an id that is free."""
    for row in rows:
        _pair(row, stored.get(row.external_id))
    without_id = [row for row in rows if not row.external_id]
    if not without_id:
        return
    place = [field for field in ("name", "city", "region") if field in fields]

    def by(signature: Callable[[Record], Hashable], **rules: Any) -> None:
        _match_by(signature, without_id, list(stored.values()), **rules)

    by(lambda record: tuple(record.values.get(field) for field in fields), identical=True)
    by(lambda record: record.key(*place))
    _match_renamed(without_id, stored)
    # One side may know more about the place than the other.
    by(lambda record: record.key("name", "city"), stored_lack=("region",))
    by(lambda record: record.key("name"), stored_lack=("city", "region"))
    by(lambda record: record.key("name"), rows_lack=("city", "region"))

    taken = set(stored) | {row.external_id for row in rows}
    occurrences: Counter[tuple[str, ...]] = Counter()
    for row in without_id:
        while not (row.match or row.problem or row.external_id):
            if (external_id := _next_id(row, occurrences)) not in taken:
                row.external_id = external_id


def _match_by(
    signature: Callable[[Record], Hashable],
    rows: list[Record],
    stored: list[Record],
    *,
    identical: bool = False,
    rows_lack: tuple[str, ...] = (),
    stored_lack: tuple[str, ...] = (),
) -> None:
    """Pair those that share a signature, where that leaves no doubt."""
    candidates = _unmatched_by(signature, stored, stored_lack)
    for shared, alike in _unmatched_by(signature, rows, rows_lack).items():
        fits = sorted(candidates.get(shared, []), key=lambda record: record.gone)
        present = [record.external_id for record in fits if not record.gone]
        if len(present) > (len(alike) if identical else 1):
            for row in alike:
                row.problem = ambiguous(row.values["name"], present, "id")
        elif present and len(alike) > 1 and not identical:
            for row in alike:
                row.problem = (
                    f"{len(alike)} rows could each be the stored {quoted(row.values['name'])}, "
                    f"whose id is {quoted(present[0])}. Say which in an id column."
                )
        else:
            for row, record in zip(alike, fits, strict=False):
                _pair(row, record)


def _match_renamed(rows: list[Record], stored: dict[str, Record]) -> None:
    """An entity that staff have renamed still has the id that its row gave it."""
    occurrences: Counter[tuple[str, ...]] = Counter()
    for row in rows:
        record = stored.get(_next_id(row, occurrences))
        if record and not (record.match or row.match or row.problem):
            _pair(row, record)


def _unmatched_by(
    signature: Callable[[Record], Hashable], records: list[Record], lacking: tuple[str, ...]
) -> dict[Hashable, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        if not (record.match or record.problem or any(map(record.values.get, lacking))):
            groups[signature(record)].append(record)
    return groups


def _next_id(row: Record, occurrences: Counter[tuple[str, ...]]) -> str:
    name, city, region = place = row.key("name", "city", "region")
    occurrences[place] += 1
    return stable_id(name, city, region, occurrences[place])


def _pair(row: Record, record: Record | None) -> None:
    if record:
        row.match, record.match = record, row
