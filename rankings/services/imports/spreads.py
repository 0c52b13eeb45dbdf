"""Files of reviews whose rows name no entity: a grid, or one that is all about one entity."""

from collections.abc import Iterator
from dataclasses import replace

from rankings.models import Category
from rankings.models.category import LEVELS
from rankings.services.imports.options import ImportOptions
from rankings.tables.columns import Schema, header_key, match_columns
from rankings.tables.errors import BadFile, quoted
from rankings.tables.grids import likely_grids
from rankings.tables.spreading import spread
from rankings.tables.table import Table
from reviewsite.hints import Message, option, use

ENTITY = ("entity_id", "entity")
# What a row of a grid says of all its entities together, and so of none of them.
OF_THE_WHOLE_ROW = ("title", "text")

_SUGGESTED_GRIDS = 3


def given_fields(*, entity: str, grid: str) -> tuple[str, ...]:
    """The fields that these options feed, so that no column does."""
    return (*ENTITY, "rating") if grid else ENTITY if entity else ()


def narrow(schema: Schema, options: ImportOptions) -> tuple[Schema, ImportOptions]:
    """What is still to be found in the file's columns."""
    given = given_fields(entity=options.entity, grid=options.grid)
    if not given:
        return schema, options
    if options.entity and options.grid:
        raise BadFile(
            "A grid names its own entities, so leave out ",
            [option("entity"), " or ", option("grid"), "."],
        )
    for name in filter(options.mapping.get, given):
        other = option("grid") if options.grid else option("entity")
        raise BadFile(f"The {name} comes from ", other, ", so no column can be chosen for it.")
    unguessed = [name for name in LEVELS if name in schema.synonyms]  # They are the reviewers'.
    if options.grid and schema.named:
        unguessed += [*OF_THE_WHOLE_ROW, *(name for name, _ in schema.named.synonyms())]
    chosen = {name: column for name, column in options.mapping.items() if name not in given}
    return replace(
        schema,
        synonyms={name: each for name, each in schema.synonyms.items() if name not in given},
        required=[group for group in schema.required if group[0] not in given],
    ), replace(options, mapping=dict.fromkeys(unguessed, "") | chosen)


def with_entities(
    table: Table, schema: Schema, category: Category, options: ImportOptions
) -> Table:
    """The table with an entity in each row, or else with advice on how to give them one."""
    if not options.is_spread:
        if "rating" in schema.synonyms and table.match.problems:
            table.match.problems += _advice(table)
        return table
    if options.entity:
        table.match.problems += _other_entities(table, schema, options)
    if table.match.problems:
        return table
    entity, stored = options.entity.strip(), category.entities if category.pk else None
    is_id = stored and stored.filter(external_id=entity) and not stored.filter(name__iexact=entity)
    return spread(table, field="entity_id" if is_id else "entity", entity=entity)


def _advice(table: Table) -> Iterator[Message]:
    found = table.match.positions
    lacks_entity = found.keys().isdisjoint(ENTITY)
    if lacks_entity or "rating" not in found:
        for grid in likely_grids(table.head, table.sample)[:_SUGGESTED_GRIDS]:
            first, second, *_ = map(quoted, grid.entities.values())
            yield (
                f"If {first} and {second} are among what is rated, ",
                use("grid", grid.question),
                ".",
            )
    if lacks_entity:
        yield "If every row is about the same entity, ", use("entity", "NAME"), "."


def _other_entities(table: Table, schema: Schema, options: ImportOptions) -> Iterator[Message]:
    """A column that names several entities, unless staff have set it aside."""
    if not options.mapping.keys().isdisjoint(ENTITY):
        return
    for name, position in match_columns(table.header, schema, {}).positions.items():
        is_free = position not in table.used
        if name in ENTITY and is_free and header_key(table.header[position]) not in schema.personal:
            cells = {"".join(row[position : position + 1]).strip() for row in table.sample} - {""}
            if len(cells) > 1:
                yield (
                    f"Column {quoted(table.columns[position])} names both {quoted(min(cells))} and "
                    f"{quoted(max(cells))}. If they are different entities, leave out ",
                    [option("entity"), ". Otherwise, ", use("mapping", "", field=name), "."],
                )
