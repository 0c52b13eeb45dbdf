"""Planning and loading a file of facts."""

from collections.abc import Iterator

import numpy as np
from django.db import connection

from rankings.models import Import
from rankings.queries.catalogue.fact_values import load_values
from rankings.scoring.stars import Floats, Mask
from rankings.services.catalogue.facts import store_fact
from rankings.services.imports.entity_notices import entity_notices
from rankings.services.imports.facts.columns import FactColumn, plan_columns, settings_of
from rankings.services.imports.facts.preview import describe
from rankings.services.imports.facts.repeats import settle_repeats
from rankings.services.imports.facts.rows import read_rows
from rankings.services.imports.facts.undo import FactChange, keep_for_undo
from rankings.services.imports.facts.writing import VALUE_CHANGE, replace_values
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.run import ImportRun
from rankings.services.write_lock import begin_change, begin_fact_change
from rankings.tables.errors import quoted
from reviewsite.hints import option
from reviewsite.refusals import Refusal


class FactPlan:
    def __init__(self, run: ImportRun) -> None:
        self.run = run
        if run.table.sample and not any(":" in name for name in run.report.columns):
            raise run.table.refusal(
                "No column is a fact. Choose one with ", option("mapping", field="fact:SLUG"), "."
            )
        self.entities = KnownEntities(run)
        self.columns = plan_columns(run)
        self.file = read_rows(run, self.entities, self.columns)
        run.progress("Comparing", None)
        self._unify_choices()
        bad = settle_repeats(run, self.file, self.columns, self.entities)
        left_out = self._leave_out_deleted(~bad)
        # For each column, what is stored for each row.
        self.stored = [self._stored(column) for column in self.columns]
        given = self._count(settled=bad | left_out)

        named = [self.entities.all[n] for n in np.unique(self.file.rows["entity"][given])]
        self.new_entities = [entity for entity in named if entity.pk is None]
        run.report.entities_created = len(self.new_entities)
        run.report.notices += entity_notices(run, self.entities, self.new_entities)

    def apply(self, record: Import) -> None:
        known = {column.fact.pk: column.fact.version for column in self.columns if column.before}
        if not known.items() <= set(record.category.facts.values_list("pk", "version")):
            raise Refusal("A fact was changed or deleted while the file was read. Try again.")
        pks = self.entities.create(record, self.new_entities)[self.file.rows["entity"]]
        changed = []
        for column, values, stored in self._sides():
            fact, differs = column.fact, ~np.isnan(values) & (values != stored)
            if column.before is None or column.changed_settings:
                fact.category = record.category
                store_fact(fact)
            elif not differs.any():
                continue
            rows = np.zeros(differs.sum(), dtype=VALUE_CHANGE)
            rows["entity"], rows["year"] = pks[differs], self.file.rows["year"][differs]
            rows["old"], rows["new"] = stored[differs], values[differs]
            spellings = column.choices.spellings if column.choices else []
            replace_values(fact, rows, spellings)
            change = FactChange(fact.pk, fact.kind, column.before, settings_of(fact), spellings)
            keep_for_undo(record, change, rows)
            changed.append(fact.pk)
        # The change begins last, so that on PostgreSQL reviewers do not wait for the rows.
        if connection.vendor == "postgresql":
            connection.check_constraints()
        if self.new_entities:
            begin_change(record.category_id, entities=True)
        begin_fact_change(record.category_id, changed)

    def _sides(self) -> Iterator[tuple[FactColumn, Floats, Floats]]:
        return zip(self.columns, self.file.values, self.stored, strict=True)

    def _unify_choices(self) -> None:
        for column, values in zip(self.columns, self.file.values, strict=True):
            if column.choices:
                notice = f"Given the usual spelling of a choice of {quoted(column.fact.label)}"
                self.run.report.note(column.choices.unify(values), notice)

    def _leave_out_deleted(self, among: Mask) -> Mask:
        restoring = self.run.options.restore_deleted
        deleted = [e.number for e in self.entities.all if e.deleted and not restoring]
        left_out: Mask = among & np.isin(self.file.rows["entity"], deleted)
        for values in self.file.values:
            values[left_out] = np.nan
        names = (self.entities.all[n].name for n in np.unique(self.file.rows["entity"][left_out]))
        self.run.report.note_deleted(int(left_out.sum()), names)
        self.run.report.unchanged += int(left_out.sum())
        return left_out

    def _stored(self, column: FactColumn) -> Floats:
        rows = self.file.rows
        if column.before is None:
            return np.broadcast_to(np.nan, len(rows))
        stored = load_values([column.fact])[column.fact.pk]
        return stored.of_years(self.entities.pks()[rows["entity"]], rows["year"])

    def _count(self, *, settled: Mask) -> Mask:
        """Fill in the report. Returns which rows still give a value."""
        report = self.run.report
        given, adds, updates = np.zeros((3, len(settled)), dtype=bool)
        for column, values, stored in self._sides():
            gives = ~np.isnan(values)
            added = gives & np.isnan(stored)
            updated = gives & ~added & (values != stored)
            given, adds, updates = given | gives, adds | added, updates | updated
            report.facts.append(
                describe(column, values[gives], int(added.sum()), int(updated.sum()))
            )
        report.updated, report.added = int(updates.sum()), int((adds & ~updates).sum())
        report.unchanged += int((given & ~adds & ~updates).sum())
        report.superseded = int((~given & ~settled).sum())
        return given
