"""Planning and loading a file of entities."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from rankings.models import Entity, Import
from rankings.services.file_fields import ENTITY_COLUMNS, ENTITY_FIELDS
from rankings.services.imports.entities.matching import Record, load_stored, match_rows
from rankings.services.imports.entities.writing import add_entities, update_entities
from rankings.services.imports.known_entities import MAX_NEW_ENTITIES
from rankings.services.imports.reading import Reading
from rankings.services.write_lock import begin_change
from rankings.tables.cells import blanking, one_of, other_spelling
from rankings.tables.errors import quoted


class EntityPlan:
    def __init__(self, reading: Reading) -> None:
        self.additions: list[Record] = []
        self.updates: dict[int, dict[str, object]] = {}
        fields = [field for field in ENTITY_COLUMNS if reading.has(field)]
        rows = list(_read_rows(reading, fields))
        reading.progress("Comparing", None)
        stored = load_stored(reading.category_id)
        rows = list(_with_plain_ids(reading, rows, stored))
        match_rows(rows, stored, fields)

        report, merged, deleted = reading.report, 0, []
        for row in rows:
            if row.problem:
                reading.refuse_row(row.line, "name", row.problem)
            elif row.match is None:
                self.additions.append(row)
            elif row.match.deleted and reading.options.restore_deleted:
                self.additions.append(Record(row.match.external_id, row.match.values | row.values))
            elif row.match.deleted:
                report.unchanged += 1
                deleted.append(row.match.values["name"])
            elif row.match.gone or row.values.items() <= row.match.values.items():
                report.unchanged += 1
                merged += row.match.gone
            elif reading.loaded_before:
                report.superseded += 1
            else:
                self.updates[row.match.pk] = row.values
        report.added, report.updated = len(self.additions), len(self.updates)
        report.note_deleted(len(deleted), deleted)
        report.note(merged, "Left out, because staff merged the entity into another")
        report.note(
            self._namesakes([record for record in stored.values() if not record.gone]),
            "Added as separate entities, although another has the same name and place",
        )

    def apply(self, record: Import) -> None:
        add_entities(
            record, [Entity(external_id=row.external_id, **row.values) for row in self.additions]
        )
        begin_change(record.category_id, entities=True)
        update_entities(self.updates, noted_in=record)

    def _namesakes(self, stored: list[Record]) -> int:
        keys = [record.key("name", "city", "region") for record in self.additions + stored]
        counts = Counter(keys)
        return sum(counts[key] > 1 for key in keys[: len(self.additions)])


def _read_rows(reading: Reading, fields: list[str]) -> Iterator[Record]:
    parsers = {name: ENTITY_FIELDS[name].parse for name in ("id", *fields)}
    if reading.options.missing:
        is_blank = one_of(reading.options.missing)
        parsers |= {name: blanking(is_blank, parsers[name]) for name in fields if name != "name"}
    by_id: dict[str, Record] = {}
    batches = reading.batches(parsers, limit=MAX_NEW_ENTITIES)
    rows = chain.from_iterable(zip(*batch.values(), strict=True) for batch in batches)
    for line, external_id, *values in rows:
        row = Record(external_id, dict(zip(fields, values, strict=True)), line)
        first = by_id.setdefault(external_id, row) if external_id else row
        if not row.values["name"]:
            reading.refuse_row(line, "name", "The name is empty.")
        elif first is row:
            yield row
        elif first.values == row.values:
            reading.report.superseded += 1
        else:
            reading.refuse_row(
                line,
                "id",
                f"{quoted(external_id)} is also the id of {quoted(first.values['name'])} on line "
                f"{first.line}, and the two rows differ. Each entity needs an id of its own.",
            )


def _with_plain_ids(
    reading: Reading, rows: list[Record], stored: dict[str, Record]
) -> Iterator[Record]:
    """In a column of whole numbers 101.0 is 101, and either finds what is stored as the other."""
    by_id = {row.external_id: row for row in rows}
    for row in rows:
        written, other = row.external_id, other_spelling(row.external_id)
        prefers_other = other in stored or written.endswith(".0")
        if written and written not in stored and prefers_other and reading.has_whole_numbers("id"):
            twin = by_id.get(other)
            if twin is None:
                row.external_id = other
            elif twin.values == row.values:
                reading.report.superseded += 1
                continue
        yield row
