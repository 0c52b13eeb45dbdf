"""Decides what each column of facts holds, and what its fact is to be after the import."""

import math
from dataclasses import dataclass

from rankings.models import Fact, Import
from rankings.queries.catalogue.fact_values import load_values
from rankings.services.catalogue.facts import MOST_FACTS
from rankings.services.imports.named import NamedColumn, plan_named
from rankings.services.imports.run import ImportRun
from rankings.tables.cells import Parser, cell_by_cell, parse_names
from rankings.tables.choices import ChoiceColumn
from rankings.tables.errors import BadFile, BadValue, quoted
from rankings.tables.number_columns import NumberColumn
from rankings.tables.numbers import PERCENT
from reviewsite.hints import option, use

MAX_ROWS = 2_000_000
MAX_CELLS = 10_000_000
LONGEST_SOURCE = 300

# What an import may change about a fact that exists.
SETTINGS = ("label", "format", "currency", "source")
# A choice has no format. Asking for this one keeps codes such as 1 and 2 from being numbers.
FORMATS = [*Fact.Format.values, Fact.Kind.CHOICE.value]

Settings = dict[str, str]


@dataclass
class FactColumn:
    fact: Fact  # As it is to be. It is not saved yet.
    before: Settings | None  # None for a new fact.
    parse: Parser
    choices: ChoiceColumn | None = None

    @property
    def changed_settings(self) -> list[str]:
        return [
            name for name, old in (self.before or {}).items() if getattr(self.fact, name) != old
        ]

    def lacks_value(self, cell: str) -> bool:
        try:
            return math.isnan(self.parse([cell])[0])
        except BadValue:
            return False


def settings_of(fact: Fact) -> Settings:
    return {name: getattr(fact, name) for name in SETTINGS}


def row_limit(columns: int) -> int:
    return min(MAX_ROWS, MAX_CELLS // max(columns, 1))


def plan_columns(run: ImportRun) -> list[FactColumn]:
    named = plan_named(run, Import.Kind.FACTS)
    stored = Fact.objects.filter(category=run.category_id).in_bulk()
    _check_wishes(run, named, len(stored))
    surveys = _survey(run, named)
    columns = []
    for each in named:
        survey = surveys[each.key]
        if each.pk is None and not (survey.numbers or survey.texts):
            del run.report.created[each.key]  # Nothing says whether it is a number or a choice.
            run.report.notices.append(
                f"Column {quoted(survey.header)} has no values, so no fact is made of it."
            )
        else:
            columns.append(_column(run, each, stored.get(each.pk), survey))
    for column in columns:
        for name in column.changed_settings:
            if name != "label":  # That is reported as for a question.
                run.report.edits_facts = True
                label, value = column.fact.label, getattr(column.fact, name)
                run.report.notices.append(f"New {name} for {quoted(label)}: {quoted(value)}.")
    return columns


def _check_wishes(run: ImportRun, named: list[NamedColumn], stored: int) -> None:
    if (count := stored + len(run.report.created)) > MOST_FACTS:
        raise BadFile(f"That would make {count} facts. A category can have at most {MOST_FACTS}.")
    for slug, wanted in run.options.formats.items():
        if slug.lower() not in {each.slug.lower() for each in named}:
            raise BadFile(
                f"There is a format for the fact {quoted(slug)}, but no column feeds it. ",
                ["Choose one with ", option("mapping", field=f"fact:{slug}"), "."],
            )
        if wanted not in FORMATS:
            raise BadFile(f"{quoted(wanted)} is no format. The formats are {', '.join(FORMATS)}.")


def _survey(run: ImportRun, named: list[NamedColumn]) -> dict[str, NumberColumn]:
    """Look at every cell once before any is read, since the last may settle the decimal mark."""
    surveys = {
        each.key: NumberColumn(run.report.columns[each.key], run.options.missing) for each in named
    }
    for rows in run.raw_batches("Looking", limit=row_limit(len(named))):
        for key, survey in surveys.items():
            position = run.table.match.positions[key]
            survey.survey([cells[position] for _, cells in rows])
    return surveys


def _column(
    run: ImportRun, named: NamedColumn, fact: Fact | None, survey: NumberColumn
) -> FactColumn:
    options = run.options
    wanted = {slug.lower(): name for slug, name in options.formats.items()}.get(named.slug.lower())
    before = settings_of(fact) if fact else None
    if fact is None:
        is_number = survey.numbers > survey.texts and wanted != Fact.Kind.CHOICE
        fact = Fact(slug=named.slug, kind=Fact.Kind.NUMBER if is_number else Fact.Kind.CHOICE)
    fact.label, fact.source = named.label, _source(options.source) or fact.source
    if wanted and fact.is_number == (wanted == Fact.Kind.CHOICE):
        why = "already" if before else f"since most of column {quoted(survey.header)} is text"
        raise BadFile(
            f"{quoted(fact.label)} is a {fact.kind} {why}, so its format cannot be {wanted}.",
            [] if before else [" If some text there means no value, ", use("missing"), "."],
        )
    if not fact.is_number:
        known = load_values([fact])[fact.pk].choices if before else ()
        choices = ChoiceColumn(survey.header, options.missing, known)
        return FactColumn(fact, before, cell_by_cell(choices.parse), choices)
    _set_format(fact, survey, wanted)
    parse = survey.parser(options.decimal, share=fact.format == Fact.Format.SHARE)
    return FactColumn(fact, before, parse)


def _set_format(fact: Fact, survey: NumberColumn, wanted: str | None) -> None:
    """A column's unit sets the format, unless staff have chosen one."""
    unit = survey.unit
    if wanted or fact.format == Fact.Format.PLAIN:
        own = Fact.Format.PERCENT if unit == PERCENT else Fact.Format.MONEY
        fact.format = wanted or (own.value if unit else fact.format)
        fact.currency = fact.currency if unit in ("", PERCENT) else unit
        return
    shown_in = fact.currency if fact.format == Fact.Format.MONEY else PERCENT
    if unit not in ("", shown_in):
        raise BadFile(
            f"Column {quoted(survey.header)} is in {unit}, but {quoted(fact.label)} is in "
            f"{shown_in}. Make another fact of it, or first change that one in the admin."
        )


def _source(text: str) -> str:
    try:
        return parse_names([text], limit=LONGEST_SOURCE)[0]
    except BadValue as error:
        raise BadFile("Cannot use ", option("source"), ": ", error.message) from None
