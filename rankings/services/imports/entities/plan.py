"""Planning and loading a file of entities."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import Q

from rankings.aliases import aliases_to_store
from rankings.models import Entity, Import
from rankings.services.file_fields import ENTITY_COLUMNS
from rankings.services.imports.entities.cells import EntityCells, Useless
from rankings.services.imports.entities.matching import EntityRow, load_stored, match_rows
from rankings.services.imports.entities.writing import add_entities, update_entities
from rankings.services.imports.known_entities import MAX_NEW_ENTITIES
from rankings.services.imports.near_matches import NearMatches
from rankings.services.imports.report import listed
from rankings.services.imports.run import ImportRun
from rankings.services.write_lock import begin_change
from rankings.tables.cells import other_spelling
from rankings.tables.errors import quoted


class EntityPlan:
    def __init__(self, run: ImportRun) -> None:
        self.additions: list[EntityRow] = []
        self.updates: dict[int, dict[str, object]] = {}
        fields = [field for field in ENTITY_COLUMNS if run.has(field)]
        cells = EntityCells(run)
        rows = list(_read_rows(run, fields, cells))
        run.progress("Comparing", None)
        stored = load_stored(run.category_id)
        rows = list(_with_plain_ids(run, rows, stored))
        near = NearMatches(run, [entity.values["name"] for entity in stored.values()])
        match_rows(rows, stored, fields, near)
        for row in rows:
            if row.useless and not row.problem:
                cells.count(row.useless)
                row.values = {f: v for f, v in row.values.items() if f not in row.useless}
        _keep_representatives_words(run, rows)

        report, merged, deleted = run.report, 0, []
        for row in rows:
            _leave_out_former_names(row)
            if row.problem:
                run.refuse_row(row.line, "name", row.problem)
            elif row.match is None:
                self.additions.append(row)
            elif row.match.deleted and run.options.restore_deleted:
                self.additions.append(
                    EntityRow(row.match.external_id, row.match.values | row.values)
                )
            elif row.match.deleted:
                report.unchanged += 1
                deleted.append(row.match.values["name"])
            elif row.match.gone or row.values.items() <= row.match.values.items():
                report.unchanged += 1
                merged += row.match.gone
            elif values := _not_loaded_before(run, row.values, row.match):
                self.updates[row.match.pk] = values
            else:
                report.superseded += 1
        report.added, report.updated = len(self.additions), len(self.updates)
        report.notices += cells.notices()
        report.notices += near.notices(r.values["name"] for r in self.additions if r.line)
        report.note_deleted(len(deleted), deleted)
        report.note(merged, "Left out, because staff merged the entity into another")
        report.note(
            self._namesakes([entity for entity in stored.values() if not entity.gone]),
            "Added as separate entities, although another has the same name and place",
        )

    def apply(self, record: Import) -> None:
        add_entities(
            record, [Entity(external_id=row.external_id, **row.values) for row in self.additions]
        )
        begin_change(record.category_id, entities=True)
        update_entities(self.updates, noted_in=record)

    def _namesakes(self, stored: list[EntityRow]) -> int:
        keys = [entity.key("name", "city", "region") for entity in self.additions + stored]
        counts = Counter(keys)
        return sum(counts[key] > 1 for key in keys[: len(self.additions)])


def _leave_out_former_names(row: EntityRow) -> None:
    if row.match and "aliases" in row.values:
        row.values["aliases"] = aliases_to_store(
            row.values["aliases"],
            name=row.values["name"],
            aliases=row.match.values.get("aliases", ""),
            former_names=row.match.former_names,
        )


def _not_loaded_before(run: ImportRun, values: dict[str, Any], stored: EntityRow) -> dict[str, Any]:
    if not run.loaded_before:
        return values
    aliases = "" if "aliases" in run.fields_loaded_before else values.get("aliases")
    return {"aliases": aliases} if aliases and aliases != stored.values["aliases"] else {}


def _keep_representatives_words(run: ImportRun, rows: list[EntityRow]) -> None:
    """Take out of the rows what would replace them, and say so."""
    edited = Entity.objects.listed().filter(
        Q(description_is_theirs=True) | Q(website_is_theirs=True), category=run.category_id
    )
    theirs, kept = {entity.pk: entity.their_fields for entity in edited}, []
    for row in rows:
        if row.match and (fields := theirs.get(row.match.pk)):
            stored = row.match.values
            if differing := [f for f in fields if row.values.pop(f, stored[f]) != stored[f]]:
                kept.append(f"{quoted(stored['name'])} ({', '.join(differing)})")
    run.report.note(len(kept), f"Kept what a representative wrote for {listed(kept)}")


def _read_rows(run: ImportRun, fields: list[str], cells: EntityCells) -> Iterator[EntityRow]:
    parsers = {name: cells.parser(name) for name in ("id", *fields)}
    empty = {name: parsers[name]([""])[0] for name in fields}
    by_id: dict[str, EntityRow] = {}
    batches = run.batches(parsers, limit=MAX_NEW_ENTITIES)
    rows = chain.from_iterable(zip(*batch.values(), strict=True) for batch in batches)
    for line, external_id, *values in rows:
        row = EntityRow(external_id, dict(zip(fields, values, strict=True)), line)
        if Useless in map(type, values):
            row.useless = {f: v.cell for f, v in row.values.items() if isinstance(v, Useless)}
            row.values |= {field: empty[field] for field in row.useless}
        first = by_id.setdefault(external_id, row) if external_id else row
        if not row.values["name"]:
            run.refuse_row(line, "name", "The name is empty.")
        elif first is row:
            yield row
        elif first.values == row.values:
            run.report.superseded += 1
        else:
            run.refuse_row(
                line,
                "id",
                f"{quoted(external_id)} is also the id of {quoted(first.values['name'])} on "
                f"{run.table.place(first.line)}, and the two rows differ. "
                "Each entity needs an id of its own.",
            )


def _with_plain_ids(
    run: ImportRun, rows: list[EntityRow], stored: dict[str, EntityRow]
) -> Iterator[EntityRow]:
    """In a column of whole numbers 101.0 is 101, and either finds what is stored as the other."""
    by_id = {row.external_id: row for row in rows}
    for row in rows:
        written, other = row.external_id, other_spelling(row.external_id)
        prefers_other = other in stored or written.endswith(".0")
        if written and written not in stored and prefers_other and run.has_whole_numbers("id"):
            twin = by_id.get(other)
            if twin is None:
                row.external_id = other
            elif twin.values == row.values:
                run.report.superseded += 1
                continue
        yield row
