"""Planning and loading a file of entities."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from rankings.models import Entity, Import
from rankings.services.imports.entities.matching import FIELDS, Record, load_stored, match_rows
from rankings.services.imports.entities.writing import add_entities, update_entities
from rankings.services.imports.known_entities import MAX_NEW_ENTITIES
from rankings.services.imports.reading import Reading, blanking, cell_by_cell, limited
from rankings.services.write_lock import begin_change
from rankings.tables.cells import (
    is_missing,
    one_of,
    other_spelling,
    parse_ids,
    parse_names,
    parse_texts,
)
from rankings.tables.errors import BadValue, quoted
from rankings.tables.websites import parse_website
from rankings.years import FIRST_YEAR, LAST_YEAR


class EntityPlan:
    def __init__(self, reading: Reading) -> None:
        self.additions: list[Record] = []
        self.updates: dict[int, dict[str, object]] = {}
        fields = [field for field in FIELDS if reading.has(field)]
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
    parsers = {
        "name": limited(parse_names, Entity, "name"),
        "city": limited(parse_names, Entity, "city"),
        "region": limited(parse_names, Entity, "region"),
        "website": limited(_parse_websites, Entity, "website"),
        "description": limited(parse_texts, Entity, "description"),
        "closed_since": cell_by_cell(_parse_year),
    }
    if reading.options.missing:
        is_blank = one_of(reading.options.missing)
        parsers |= {f: blanking(is_blank, parse) for f, parse in parsers.items() if f != "name"}
    wanted = {"id": limited(parse_ids, Entity, "external_id")} | {f: parsers[f] for f in fields}
    by_id: dict[str, Record] = {}
    batches = reading.batches(wanted, limit=MAX_NEW_ENTITIES)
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


def _parse_websites(cells: list[str], *, limit: int) -> list[str]:
    return parse_texts(list(map(parse_website, cells)), limit=limit)


def _parse_year(cell: str) -> int | None:
    if is_missing(cell):
        return None
    text = cell.strip().removesuffix(".0")
    if not (len(text) == 4 and text.isdecimal() and FIRST_YEAR <= int(text) <= LAST_YEAR):
        raise BadValue(f"{quoted(cell)} is not a year from {FIRST_YEAR} on.")
    return int(text)
